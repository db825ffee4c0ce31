-- An alert for one webhook, which is known by its name in the settings. Its URL and its secret are never stored.
-- A row outlasts its delivery, so that the same alert is not raised again. It may outlast its table too.
CREATE TABLE outbox (
    number      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    webhook     text        NOT NULL,
    id          uuid        NOT NULL, -- the same in every try, and for every webhook
    table_id    bigint      NOT NULL,
    event       text        NOT NULL,
    occasion    bytea       NOT NULL, -- a hash of what makes it another alert than the table's others of this event
    raised_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    alert       text,                 -- JSON; null once it has been delivered or given up
    tries       integer     NOT NULL DEFAULT 0,
    next_try_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (webhook, table_id, event, occasion)
);
CREATE INDEX outbox_waiting ON outbox (webhook, next_try_at) WHERE alert IS NOT NULL;

-- Who moves free_at into the future may call the webhook, so one instance does at a time.
CREATE TABLE webhook_turns (
    webhook  text PRIMARY KEY,
    free_at  timestamptz NOT NULL,
    failures integer     NOT NULL DEFAULT 0 -- in a row
);
