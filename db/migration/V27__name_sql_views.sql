-- The name of each summary's and each report's SQL views, and of those of a table or a view whose own name was taken.
-- The service makes the views of existing summaries and reports when it starts.
CREATE TABLE sql_view_names (
    kind     text NOT NULL, -- TABLE, VIEW, SUMMARY or REPORT
    name     text COLLATE "C" NOT NULL,
    sql_name text COLLATE "C" NOT NULL UNIQUE,
    PRIMARY KEY (kind, name)
);
