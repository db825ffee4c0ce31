openapi: 3.1.0
info:
  description: |-
    Zipper tables (SCD type 2 history) in PostgreSQL, kept from daily extracts.

    Every finished call answers 200. A call that failed changed no table, and answers `application/problem+json` with a stable `code`. Unknown query parameters and JSON fields are refused.
  title: Lalian
  version: "1"
servers:
- url: /
security:
- bearer: []
tags:
- description: "Every change of a table, and what it did. Role: reader."
  name: Commits
- description: Taking loads out of a table and putting them back. All but activating
    a held load needs the role admin.
  name: Corrections
- description: Removing a person for good. It needs the role admin.
  name: Erasure
- description: "What each table holds, and how it stands."
  name: Tables
- description: "Measures by day and group, and their totals over windows of days."
  name: Summaries
- description: "Everything that is stored, as one file."
  name: Backup
- description: "Extracts in, and the ledger of what became of them."
  name: Loads
- description: "Who did what, when and why."
  name: Audit
- description: "Read a table as it is, as it was on a day, or through time. Role:\
    \ reader."
  name: Queries
- description: "A first definition, from what you already have."
  name: Suggestions
- description: Who may do what. These calls need the role admin.
  name: Tokens
- description: Saved queries of a summary's totals.
  name: Reports
- description: "Joins through time, which are read as tables are."
  name: Views
paths:
  /api/v1/audit:
    get:
      description: "Every change, newest first, also to tables since dropped. It needs\
        \ the role admin; a token that is limited to some tables sees only their entries."
      operationId: readAudit
      parameters:
      - description: Only this table's entries.
        example: shops
        in: query
        name: table
        required: false
        schema:
          type: string
      - description: Only entries with a lower id; `next` sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AuditPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read the audit trail
      tags:
      - Audit
  /api/v1/backup:
    get:
      description: "Tables, extracts, views, summaries, tokens and the audit trail,\
        \ as they were at one moment. It needs the role admin, for all tables, and\
        \ an unmasked token if one has masks. To restore it, start the service on\
        \ an empty database with `--lalian.restore=<file>`."
      operationId: downloadBackup
      responses:
        "200":
          content:
            application/zstd:
              schema:
                type: string
                format: binary
          description: "The backup. If it fails midway, the connection is dropped."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Download a backup
      tags:
      - Backup
  /api/v1/corrections:
    post:
      description: "Across any tables, all or nothing, with one commit for each table.\
        \ Held loads meet the guards and the checks now. One that has failed a check\
        \ needs an admin, and another reason than that of the call in which it failed.\
        \ A second call changes nothing."
      operationId: correctTogether
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CorrectionRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JointCorrection"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `LOAD_EXISTS`: another load holds this date and batch.

            `LOAD_GAP`: the load would leave days without a load.

            `LOAD_CANCELLED`: the load was withdrawn while it waited or ran.

            `TOO_MANY_DELETES`: a full load would delete more keys than allowed.

            `CHECK_FAILED`: the load fails a check, and is held; `load` is its id, and `checks` says why

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_EXTRACT`: the extract has faults, listed in `errors`.

            `DUPLICATE_KEY`: the extract has different rows for one key.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Activate and withdraw several loads as one change
      tags:
      - Corrections
  /api/v1/definitions/suggest:
    post:
      description: "Proposes a definition that can be PUT as it is. It stores nothing,\
        \ and needs the role loader."
      operationId: suggestDefinition
      parameters:
      - description: Also answers what was guessed or left out.
        in: query
        name: notes
        required: false
        schema:
          type: boolean
          default: false
      - description: "The database that has the statement's table, for one that is\
          \ read through JDBC. It decides how the SQL is read, and the types."
        in: query
        name: database
        required: false
        schema:
          type: string
          enum:
          - mysql
          - postgresql
          - hive
          - other
      - description: "The tool that wrote the text. It presets separator, null marker,\
          \ quoting and header."
        in: query
        name: dialect
        required: false
        schema:
          type: string
          enum:
          - hive
          - sqoop
          - datax
          - mysql
          - mysql-outfile
          - postgres
          - spark
      - description: "Whether delimited text has a header. By default it has, unless\
          \ the dialect has none or `columns` is given."
        in: query
        name: header
        required: false
        schema:
          type: boolean
      - description: "The separator: itself, `tab`, or an escape such as `\\x01`.\
          \ By default it is found from the header."
        in: query
        name: delimiter
        required: false
        schema:
          type: string
      - description: "The fields of text without a header, separated by commas. By\
          \ default, the definition's columns."
        in: query
        name: columns
        required: false
        schema:
          type: string
      - description: "A cell that means null; it may be repeated. These are then the\
          \ only nulls in text columns, so that empty text survives."
        in: query
        name: "null"
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "Whether spaces around an unquoted cell are dropped. By default\
          \ they are, except in a dialect."
        in: query
        name: trim
        required: false
        schema:
          type: boolean
      - description: Accepts an extract that lacks columns outside the key. The load
          says nothing about them.
        in: query
        name: allowMissing
        required: false
        schema:
          type: boolean
      - description: "How many bad rows may be set aside. By default none: one bad\
          \ row refuses the load."
        in: query
        name: maxRejects
        required: false
        schema:
          type: integer
          format: int64
      - description: The name of the sheet to read in an xlsx workbook.
        in: query
        name: sheet
        required: false
        schema:
          type: string
      - description: "With `mode=history`, mends overlapping and inverted versions\
          \ instead of refusing them."
        in: query
        name: repair
        required: false
        schema:
          type: boolean
      - description: "How many lines of text, or rows of a sheet, to pass over at\
          \ the top of each file."
        in: query
        name: skipLines
        required: false
        schema:
          type: integer
          format: int32
      - description: "With `null`, a column that the extract lacks is meant to be\
          \ null in every row."
        in: query
        name: missing
        required: false
        schema:
          type: string
          enum:
          - "null"
      - description: A rule of reading that does not apply to this source; it may
          be repeated.
        in: query
        name: waive
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - zero-dates
            - bits
            - exact-rounding
            - delete-marks
            - clock-changes
            - uncalculated-formulas
            - nested-pointers
            - timed-bounds
            - directory-fields
      - description: A JSON Pointer to the array of rows inside a JSON wrapper.
        example: /data
        in: query
        name: rowsAt
        required: false
        schema:
          type: string
      - description: "The tool whose change messages a delta has, one a line."
        in: query
        name: envelope
        required: false
        schema:
          type: string
          enum:
          - debezium
          - canal
          - maxwell
      - description: "With `envelope`, the source table whose messages are read. A\
          \ `*` stands for any characters."
        in: query
        name: sourceTable
        required: false
        schema:
          type: string
      - description: "With `mode=history`, the field in which a version starts, as\
          \ a date or a time. By default `start_date` or `start_dt`."
        in: query
        name: startField
        required: false
        schema:
          type: string
      - description: "With `mode=history`, the field in which a version ends, as a\
          \ date or a time. By default `end_date` or `end_dt`."
        in: query
        name: endField
        required: false
        schema:
          type: string
      - description: "With `mode=history`, whether the end is the first moment after\
          \ a version."
        in: query
        name: endExclusive
        required: false
        schema:
          type: boolean
      - description: "With `mode=history`, the tool that kept the history. It presets\
          \ the bounds and the deletes."
        in: query
        name: from
        required: false
        schema:
          type: string
          enum:
          - dbt
          - dlt
          - fivetran
      - description: How the body is compressed. A file of a multipart body says so
          by its name.
        in: header
        name: Content-Encoding
        schema:
          type: string
          enum:
          - gzip
          - zstd
          - bzip2
          - deflate
          - snappy
          - lz4
          - lzo
          - lzo_deflate
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              description: The files of one export. A file's format comes from its
                type or its name.
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
              required:
              - file
          application/json:
            example:
            - shop_id: 100052
              shop_name: Vivo旗舰店
            schema:
              type: array
              items:
                type: object
                additionalProperties: true
          application/sql:
            example: "CREATE TABLE shops (shop_id int PRIMARY KEY, shop_name text)"
            schema:
              type: string
          application/vnd.apache.orc:
            schema:
              type: string
              format: binary
          application/vnd.apache.parquet:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/x-ndjson:
            example: |
              {"shop_id": 100052}
              {"shop_id": 100053}
            schema:
              type: string
          text/csv:
            example: |
              shop_id,shop_name
              100052,Vivo旗舰店
            schema:
              type: string
        description: "A sample extract in any format that a load takes, or a `CREATE\
          \ TABLE`."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                anyOf:
                - $ref: "#/components/schemas/Definition"
                - $ref: "#/components/schemas/Suggestion"
          description: "The definition; with `notes=true`, wrapped with the notes."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_EXTRACT`: the extract has faults, listed in `errors`."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Suggest a definition
      tags:
      - Suggestions
  /api/v1/loads:
    get:
      description: "An id that no load has is left out, and so is one of a table that\
        \ the token does not see."
      operationId: findLoads
      parameters:
      - description: "A load's id, once for each."
        in: query
        name: id
        required: true
        schema:
          type: array
          items:
            type: integer
            format: int64
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FoundLoads"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read the receipts of loads of any tables
      tags:
      - Loads
  /api/v1/loads/open:
    get:
      description: "Newest first: those that run or are held, and each table's newest\
        \ refusal that no load has made good."
      operationId: listOpenLoads
      parameters:
      - description: Only this table's. By default those of all tables that the token
          sees.
        in: query
        name: table
        required: false
        schema:
          type: string
      - description: Only entries with a lower id; `next` sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OpenLoadPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the open loads
      tags:
      - Loads
  /api/v1/reports:
    get:
      description: Each with its definition and the tables beneath it.
      operationId: listReports
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReportList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the reports
      tags:
      - Reports
  /api/v1/reports/{report}:
    delete:
      description: The tables beneath it stay as they are. It needs the role admin.
      operationId: dropReport
      parameters:
      - description: The report's name.
        in: path
        name: report
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DroppedReport"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Drop a report
      tags:
      - Reports
    get:
      description: Its definition and the tables beneath it.
      operationId: describeReport
      parameters:
      - description: The report's name.
        in: path
        name: report
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Describe a report
      tags:
      - Reports
    put:
      description: "The same definition again changes nothing. It needs the role admin,\
        \ for every table beneath."
      operationId: defineReport
      parameters:
      - description: The report's name.
        in: path
        name: report
        required: true
        schema:
          type: string
      - description: "Answers or refuses as the call would, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReportDefinition"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Create or change a report
      tags:
      - Reports
  /api/v1/reports/{report}/definition:
    get:
      description: "The definition alone, ready to edit and PUT back."
      operationId: readReportDefinition
      parameters:
      - description: The report's name.
        in: path
        name: report
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReportDefinition"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a report's definition
      tags:
      - Reports
  /api/v1/reports/{report}/rows:
    get:
      description: Its rows in its own order. A `filter` here chooses among the rows
        that its own filter and limit leave.
      operationId: runReport
      parameters:
      - description: The report's name.
        in: path
        name: report
        required: true
        schema:
          type: string
      - description: "The last day of each window. By default, the newest day that\
          \ has data, but never one after the newest load or `factsAsOf`."
        in: query
        name: asOf
        required: false
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this instant, such as `2024-03-05T09:00:00Z`,\
          \ under today's definition."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Takes the facts, and the tables joined to them, as they stood\
          \ at the end of this business day; of events, those that had happened by\
          \ then. By default, the current facts."
        example: "2020-12-08"
        in: query
        name: factsAsOf
        required: false
        schema:
          type: string
          format: date
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FigurePage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Figures"
            text/csv:
              schema:
                type: string
                example: |-
                  day,shop_id,orders
                  2020-09-02,100052,12
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Run a report
      tags:
      - Reports
  /api/v1/rollbacks:
    get:
      description: Newest first. A token that is limited to some tables sees those
        that touched no others.
      operationId: listRollbacks
      parameters:
      - description: Only entries with a lower id; `next` sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RollbackPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List rollbacks
      tags:
      - Corrections
    post:
      description: "Withdraws every load dated after the day, from all the tables\
        \ or none. The extracts stay, so it can be undone."
      operationId: rollBack
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RollbackRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollback"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Roll tables back to a day
      tags:
      - Corrections
  /api/v1/rollbacks/{id}:
    get:
      description: "What it withdrew, and whether it has been undone."
      operationId: readRollback
      parameters:
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollback"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a rollback
      tags:
      - Corrections
  /api/v1/rollbacks/{id}/undo:
    post:
      description: "Puts back the loads that it withdrew, unless one's date and batch\
        \ has been loaded again. A second call changes nothing."
      operationId: undoRollback
      parameters:
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      - description: "Why, for the commit and the audit trail."
        in: query
        name: reason
        required: false
        schema:
          type: string
      - description: "Answers what would change, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: "Adds up to this many keys, 100 at most, with their versions\
          \ before and after."
        in: query
        name: sample
        required: false
        schema:
          type: integer
          format: int32
      - description: Puts a delta back although days before it are still rolled back.
        in: query
        name: allowGap
        required: false
        schema:
          type: boolean
          default: false
      - description: "A table and the `revision` of a dry run, as `shops:12`, once\
          \ for each table. One that has changed since answers TABLE_CHANGED."
        in: query
        name: revisions
        required: false
        schema:
          type: array
          items:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollback"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `LOAD_EXISTS`: another load holds this date and batch.

            `LOAD_GAP`: the load would leave days without a load.

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Undo a rollback
      tags:
      - Corrections
  /api/v1/summaries:
    get:
      description: Each with its definition and the tables beneath it.
      operationId: listSummaries
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SummaryList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the summaries
      tags:
      - Summaries
  /api/v1/summaries/{summary}:
    delete:
      description: The tables beneath it stay as they are. It needs the role admin.
      operationId: dropSummary
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DroppedSummary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Drop a summary
      tags:
      - Summaries
    get:
      description: Its definition and the tables beneath it.
      operationId: describeSummary
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Summary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Describe a summary
      tags:
      - Summaries
    put:
      description: "The same definition again changes nothing. It needs the role admin,\
        \ for every table beneath."
      operationId: defineSummary
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      - description: "Answers or refuses as the call would, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SummaryDefinition"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Summary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Create or change a summary
      tags:
      - Summaries
  /api/v1/summaries/{summary}/definition:
    get:
      description: "The definition alone, ready to edit and PUT back."
      operationId: readSummaryDefinition
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SummaryDefinition"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a summary's definition
      tags:
      - Summaries
  /api/v1/summaries/{summary}/rows:
    get:
      description: "A row for each `day` and group that has data, in that order. Null\
        \ groups come last."
      operationId: readSummaryRows
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      - description: The first day that counts.
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: The last day that counts.
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: "Rolls days up. A row's `day` is then the Monday of its week,\
          \ or the first of its month."
        in: query
        name: grain
        required: false
        schema:
          type: string
          enum:
          - day
          - week
          - month
      - description: "Answers what the call gave at this instant, such as `2024-03-05T09:00:00Z`,\
          \ under today's definition."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Takes the facts, and the tables joined to them, as they stood\
          \ at the end of this business day; of events, those that had happened by\
          \ then. By default, the current facts."
        example: "2020-12-08"
        in: query
        name: factsAsOf
        required: false
        schema:
          type: string
          format: date
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FigurePage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Figures"
            text/csv:
              schema:
                type: string
                example: |-
                  day,shop_id,orders
                  2020-09-02,100052,12
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read the daily rows
      tags:
      - Summaries
  /api/v1/summaries/{summary}/totals:
    get:
      description: "A row for each group with data up to `asOf`, with a column for\
        \ each measure and window, such as `orders_7d`."
      operationId: readSummaryTotals
      parameters:
      - description: The summary's name.
        in: path
        name: summary
        required: true
        schema:
          type: string
      - description: "The last day of each window. By default, the newest day that\
          \ has data, but never one after the newest load or `factsAsOf`."
        in: query
        name: asOf
        required: false
        schema:
          type: string
          format: date
      - description: "Numbers of days, or `all`, separated by commas. By default `7,30,all`."
        example: "7,30,all"
        in: query
        name: windows
        required: false
        schema:
          type: string
      - description: "Answers what the call gave at this instant, such as `2024-03-05T09:00:00Z`,\
          \ under today's definition."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Takes the facts, and the tables joined to them, as they stood\
          \ at the end of this business day; of events, those that had happened by\
          \ then. By default, the current facts."
        example: "2020-12-08"
        in: query
        name: factsAsOf
        required: false
        schema:
          type: string
          format: date
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FigurePage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Figures"
            text/csv:
              schema:
                type: string
                example: |-
                  day,shop_id,orders
                  2020-09-02,100052,12
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read totals
      tags:
      - Summaries
  /api/v1/tables:
    get:
      description: "Each with its definition, counts and missing days."
      operationId: listTables
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the tables
      tags:
      - Tables
  /api/v1/tables/{table}:
    delete:
      description: Deletes its history and its extracts for good. It needs the role
        admin.
      operationId: dropTable
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: The table's name once more.
        in: query
        name: confirm
        required: true
        schema:
          type: string
      - description: Lets erased keys into a later table of this name.
        in: query
        name: forgetErasures
        required: false
        schema:
          type: boolean
          default: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dropped"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Drop a table
      tags:
      - Tables
    get:
      description: "Its definition, counts and missing days."
      operationId: describeTable
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSummary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Describe a table
      tags:
      - Tables
    put:
      description: "The same definition again changes nothing. Adding, retiring, renaming\
        \ and widening columns, making them text, starting to use `changedAt` and\
        \ changing how later loads are read, keep the history as it is; any other\
        \ change needs `rebuild`. It needs the role admin and, where there are masks,\
        \ for most changes an unmasked token."
      operationId: defineTable
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "Reads the stored extracts again under the new definition, all\
          \ or nothing."
        in: query
        name: rebuild
        required: false
        schema:
          type: boolean
          default: false
      - description: "Answers what the table would be, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
          default: false
      - description: "Forgets the erased keys that could not be kept out under this\
          \ definition, instead of refusing it."
        in: query
        name: forgetErasures
        required: false
        schema:
          type: boolean
          default: false
      - description: "Lets a column lose its mask or get a weaker one, or a masked\
          \ column be removed, instead of refusing it."
        in: query
        name: unmask
        required: false
        schema:
          type: boolean
          default: false
      - description: "Adds up to this many keys, 100 at most, with their versions\
          \ before and after."
        in: query
        name: sample
        required: false
        schema:
          type: integer
          format: int32
      requestBody:
        content:
          application/json:
            example:
              key:
              - shop_id
              columns:
              - name: shop_id
                type: integer
              - name: shop_name
                type: text
            schema:
              $ref: "#/components/schemas/Definition"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DefinedTable"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DEFINITION_CONFLICT`: the change does not fit the table's history.

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_EXTRACT`: the extract has faults, listed in `errors`.

            `DUPLICATE_KEY`: the extract has different rows for one key.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Create or change a table
      tags:
      - Tables
  /api/v1/tables/{table}/changes:
    get:
      description: "Each key whose state on `to` differs from its state on `from`,\
        \ whatever happened in between. A key is kept if its version on either day\
        \ meets all the filters. `select` shapes `before` and `after`."
      operationId: changes
      parameters:
      - description: The table's name.
        example: shops
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: The day of `before`.
        example: "2020-09-01"
        in: query
        name: from
        required: true
        schema:
          type: string
          format: date
      - description: The day of `after`.
        example: "2020-09-02"
        in: query
        name: to
        required: true
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangePage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Change"
            text/csv:
              schema:
                type: string
                example: |-
                  change,columns,before_shop_id,before_shop_name,after_shop_id,after_shop_name
                  updated,shop_name,100052,Old Books,100052,Corner Books
          description: "A page, or an export of all changes, whose revision is in\
            \ the header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Compare two days
      tags:
      - Queries
  /api/v1/tables/{table}/commits:
    get:
      description: "Newest first, each with its net effect. They are only ever appended."
      operationId: listCommits
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: Only commits with a lower revision; `next` sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CommitPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List a table's commits
      tags:
      - Commits
  /api/v1/tables/{table}/cursors:
    get:
      description: "The loads that are active or held by a check, from the last date\
        \ and batch back. The first has the cursor that `afterCursor` must name. It\
        \ needs the role loader."
      operationId: listCursors
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The partition whose loads are listed, as in a load. By default,\
          \ the loads of the whole table."
        in: query
        name: partition
        required: false
        schema:
          type: array
          items:
            type: string
      - description: Only the loads that come before the one with this id; `next`
          sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CursorPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List a table's cursors
      tags:
      - Loads
  /api/v1/tables/{table}/definition:
    get:
      description: "The definition alone, ready to edit and PUT back."
      operationId: readDefinition
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Definition"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a table's definition
      tags:
      - Tables
  /api/v1/tables/{table}/erasures:
    post:
      description: "Removes them from every version, reject, stored extract and summary,\
        \ and keeps them out of later loads. It cannot be undone."
      operationId: eraseKeys
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ErasureRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Erasure"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_EXTRACT`: the extract has faults, listed in `errors`."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Erase keys
      tags:
      - Erasure
  /api/v1/tables/{table}/feed:
    get:
      description: "Each version that differs, once, with `_version_id` and with `_change`\
        \ as `upsert` or `delete`. A copy that applies them by `_version_id` equals\
        \ the table's versions at the answer's `revision`. An erased version's `delete`\
        \ has only its id.       A token that sees masks gets `EXTRACT_EXPIRED` if\
        \ one has changed between the two, and starts again from `since=0`."
      operationId: readFeed
      parameters:
      - description: The table's name.
        example: shops
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The revision that the copy has, or an instant. 0 gives everything."
        example: 0
        in: query
        name: since
        required: true
        schema:
          type: string
      - description: "A revision or an instant. By default, now; `next` keeps it."
        in: query
        name: until
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Version"
            text/csv:
              schema:
                type: string
                example: |-
                  shop_id,shop_name,start_date,end_date
                  100052,Corner Books,2020-09-02,9999-12-31
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read what differs between two revisions
      tags:
      - Commits
  /api/v1/tables/{table}/loads:
    get:
      description: "Newest first, refused ones too."
      operationId: listLoads
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: Keeps the loads with this status.
        in: query
        name: status
        required: false
        schema:
          type: string
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
      - description: Keeps the loads of this business date and later.
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: Keeps the loads of this business date and earlier.
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: Keeps the loads with a lower id; `next` sets it.
        in: query
        name: before
        required: false
        schema:
          type: integer
          format: int64
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LoadPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List a table's loads
      tags:
      - Loads
    post:
      description: "Merges the body into the table as one transaction, at the place\
        \ that its date and batch give it. Sending the same extract again is safe:\
        \ it answers the first receipt. It needs the role loader."
      operationId: load
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The business date, as 2020-09-02 or 20200902."
        example: "2020-09-02"
        in: query
        name: date
        required: true
        schema:
          type: string
          format: date
      - description: A delta says nothing about the keys that it lacks; a full load
          deletes them; history imports a zipper table.
        in: query
        name: mode
        required: true
        schema:
          type: string
          enum:
          - delta
          - full
          - history
      - description: "Orders the loads of one date: the hour, say. By default 0."
        in: query
        name: batch
        required: false
        schema:
          type: integer
          format: int64
      - description: "The part of the table that the load covers, as `column:value`,\
          \ once for each column of `partitionBy`. By default, the whole table."
        in: query
        name: partition
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "Takes the place of the active load with this date, batch and\
          \ partition."
        in: query
        name: replace
        required: false
        schema:
          type: boolean
      - description: "Runs every check and counts the changes, but stores nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: Refuses the load unless the extract has just this many rows.
        in: query
        name: expectedRows
        required: false
        schema:
          type: integer
          format: int64
      - description: "The share of live keys that this full load may delete, in place\
          \ of the definition's."
        in: query
        name: maxDeletePercent
        required: false
        schema:
          type: number
          format: double
      - description: "The share of the keys with a value in a column that this load\
          \ may turn null, in place of the definition's."
        in: query
        name: maxNullPercent
        required: false
        schema:
          type: number
          format: double
      - description: Accepts a delta although days before it were rolled back and
          not loaded again.
        in: query
        name: allowGap
        required: false
        schema:
          type: boolean
      - description: Accepts a date more than 31 days before the newest load.
        in: query
        name: backfill
        required: false
        schema:
          type: boolean
      - description: "Checks and stores the load, and changes no table. `POST /corrections`\
          \ activates it."
        in: query
        name: hold
        required: false
        schema:
          type: boolean
      - description: "Adds up to this many keys, 100 at most, with their versions\
          \ before and after."
        in: query
        name: sample
        required: false
        schema:
          type: integer
          format: int32
      - description: The `revision` of a dry run. A table that has changed since answers
          TABLE_CHANGED.
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: "How far the source had been read, in any words of up to 1,000\
          \ bytes. The receipt keeps it."
        in: query
        name: cursor
        required: false
        schema:
          type: string
      - allowEmptyValue: true
        description: "Refuses the load, unless it is a retry, if its partition's newest\
          \ load that is active or held by a check has another cursor. Empty stands\
          \ for none."
        in: query
        name: afterCursor
        required: false
        schema:
          type: string
      - description: "The sender's own digest of its files and options, in up to 1,000\
          \ bytes. The receipt keeps it, so that a sender can tell what it need not\
          \ send again."
        in: query
        name: sourceDigest
        required: false
        schema:
          type: string
      - description: "With `newFields` set to `add`, the type of the column that a\
          \ new field becomes, as `field:type`; it may be repeated."
        in: query
        name: fieldType
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The tool that wrote the text. It presets separator, null marker,\
          \ quoting and header."
        in: query
        name: dialect
        required: false
        schema:
          type: string
          enum:
          - hive
          - sqoop
          - datax
          - mysql
          - mysql-outfile
          - postgres
          - spark
      - description: "Whether delimited text has a header. By default it has, unless\
          \ the dialect has none or `columns` is given."
        in: query
        name: header
        required: false
        schema:
          type: boolean
      - description: "The separator: itself, `tab`, or an escape such as `\\x01`.\
          \ By default it is found from the header."
        in: query
        name: delimiter
        required: false
        schema:
          type: string
      - description: "The fields of text without a header, separated by commas. By\
          \ default, the definition's columns."
        in: query
        name: columns
        required: false
        schema:
          type: string
      - description: "A cell that means null; it may be repeated. These are then the\
          \ only nulls in text columns, so that empty text survives."
        in: query
        name: "null"
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "Whether spaces around an unquoted cell are dropped. By default\
          \ they are, except in a dialect."
        in: query
        name: trim
        required: false
        schema:
          type: boolean
      - description: Accepts an extract that lacks columns outside the key. The load
          says nothing about them.
        in: query
        name: allowMissing
        required: false
        schema:
          type: boolean
      - description: "How many bad rows may be set aside. By default none: one bad\
          \ row refuses the load."
        in: query
        name: maxRejects
        required: false
        schema:
          type: integer
          format: int64
      - description: The name of the sheet to read in an xlsx workbook.
        in: query
        name: sheet
        required: false
        schema:
          type: string
      - description: "With `mode=history`, mends overlapping and inverted versions\
          \ instead of refusing them."
        in: query
        name: repair
        required: false
        schema:
          type: boolean
      - description: "How many lines of text, or rows of a sheet, to pass over at\
          \ the top of each file."
        in: query
        name: skipLines
        required: false
        schema:
          type: integer
          format: int32
      - description: "With `null`, a column that the extract lacks is meant to be\
          \ null in every row."
        in: query
        name: missing
        required: false
        schema:
          type: string
          enum:
          - "null"
      - description: A rule of reading that does not apply to this source; it may
          be repeated.
        in: query
        name: waive
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - zero-dates
            - bits
            - exact-rounding
            - delete-marks
            - clock-changes
            - uncalculated-formulas
            - nested-pointers
            - timed-bounds
            - directory-fields
      - description: A JSON Pointer to the array of rows inside a JSON wrapper.
        example: /data
        in: query
        name: rowsAt
        required: false
        schema:
          type: string
      - description: "The tool whose change messages a delta has, one a line."
        in: query
        name: envelope
        required: false
        schema:
          type: string
          enum:
          - debezium
          - canal
          - maxwell
      - description: "With `envelope`, the source table whose messages are read. A\
          \ `*` stands for any characters."
        in: query
        name: sourceTable
        required: false
        schema:
          type: string
      - description: "With `mode=history`, the field in which a version starts, as\
          \ a date or a time. By default `start_date` or `start_dt`."
        in: query
        name: startField
        required: false
        schema:
          type: string
      - description: "With `mode=history`, the field in which a version ends, as a\
          \ date or a time. By default `end_date` or `end_dt`."
        in: query
        name: endField
        required: false
        schema:
          type: string
      - description: "With `mode=history`, whether the end is the first moment after\
          \ a version."
        in: query
        name: endExclusive
        required: false
        schema:
          type: boolean
      - description: "With `mode=history`, the tool that kept the history. It presets\
          \ the bounds and the deletes."
        in: query
        name: from
        required: false
        schema:
          type: string
          enum:
          - dbt
          - dlt
          - fivetran
      - description: "With `respond-async`, the call answers 202 as soon as the extract\
          \ is stored."
        example: respond-async
        in: header
        name: Prefer
        required: false
        schema:
          type: string
          default: ""
      - description: How the body is compressed. A file of a multipart body says so
          by its name.
        in: header
        name: Content-Encoding
        schema:
          type: string
          enum:
          - gzip
          - zstd
          - bzip2
          - deflate
          - snappy
          - lz4
          - lzo
          - lzo_deflate
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              description: The files of one export. A file's format comes from its
                type or its name.
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
              required:
              - file
          application/json:
            example:
            - shop_id: 100052
              shop_name: Vivo旗舰店
            schema:
              type: array
              items:
                type: object
                additionalProperties: true
          application/vnd.apache.orc:
            schema:
              type: string
              format: binary
          application/vnd.apache.parquet:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/x-ndjson:
            example: |
              {"shop_id": 100052}
              {"shop_id": 100053}
            schema:
              type: string
          text/csv:
            example: |
              shop_id,shop_name
              100052,Vivo旗舰店
            schema:
              type: string
        description: The extract. `Content-Type` may name a charset.
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: "The load has been applied or, with `hold`, stored."
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: The load is stored and running. `Location` is its receipt;
            add `/result` to wait for it.
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `LOAD_EXISTS`: another load holds this date and batch.

            `LOAD_GAP`: the load would leave days without a load.

            `TOO_MANY_DELETES`: a full load would delete more keys than allowed.

            `CHECK_FAILED`: the load fails a check, and is held; `load` is its id, and `checks` says why

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.

            `CURSOR_MOVED`: the newest load has another cursor than `afterCursor`.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_EXTRACT`: the extract has faults, listed in `errors`.

            `DUPLICATE_KEY`: the extract has different rows for one key.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Load an extract
      tags:
      - Loads
  /api/v1/tables/{table}/loads/{id}:
    get:
      description: Its status is as of now; its counts stay as they were at arrival.
      operationId: readReceipt
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a load's receipt
      tags:
      - Loads
  /api/v1/tables/{table}/loads/{id}/extract:
    get:
      description: "Byte for byte as it was sent, after decompression. It needs the\
        \ role admin, and an unmasked token if the table has masks."
      operationId: downloadExtract
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      responses:
        "200":
          content:
            '*/*':
              schema:
                type: string
                format: binary
          description: "The extract, in the type that it was sent as."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EXTRACT_EXPIRED`: a stored extract that is needed is past\
            \ its retention."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Download a load's extract
      tags:
      - Loads
  /api/v1/tables/{table}/loads/{id}/rejects:
    get:
      description: "The bad rows that `maxRejects` set aside, one entry for each fault,\
        \ and the repairs of an imported history. It needs the role loader, and an\
        \ unmasked token if the table has masks."
      operationId: listRejects
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      - description: Only entries with a higher number; `next` sets it.
        in: query
        name: after
        required: false
        schema:
          type: integer
          format: int64
          default: 0
      - description: "The most entries on a page, up to 10,000."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 1000
      - description: "As CSV, which `Accept: text/csv` also asks for, all entries\
          \ come at once."
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RejectPage"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EXTRACT_EXPIRED`: a stored extract that is needed is past\
            \ its retention."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Download a load's rejects
      tags:
      - Loads
  /api/v1/tables/{table}/loads/{id}/restore:
    post:
      description: "Puts a withdrawn or replaced load back, in place of whichever\
        \ holds its date and batch. A second call changes nothing."
      operationId: restoreLoad
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      - description: "Why, for the commit and the audit trail."
        in: query
        name: reason
        required: false
        schema:
          type: string
      - description: "Answers what would change, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: "Adds up to this many keys, 100 at most, with their versions\
          \ before and after."
        in: query
        name: sample
        required: false
        schema:
          type: integer
          format: int32
      - description: Puts a delta back although days before it are still rolled back.
        in: query
        name: allowGap
        required: false
        schema:
          type: boolean
          default: false
      - description: "The `revision` of a dry run. If the table has changed since,\
          \ the answer is TABLE_CHANGED."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: "The status that the load must still have, or the answer is TABLE_CHANGED.\
          \ A running or held load can lose it while the revision stays."
        in: query
        name: status
        required: false
        schema:
          type: string
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Correction"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `LOAD_EXISTS`: another load holds this date and batch.

            `LOAD_GAP`: the load would leave days without a load.

            `LOAD_CANCELLED`: the load was withdrawn while it waited or ran.

            `CHECK_FAILED`: the load fails a check, and is held; `load` is its id, and `checks` says why

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Restore a load
      tags:
      - Corrections
  /api/v1/tables/{table}/loads/{id}/result:
    get:
      description: "Answers as the plain call would have, with its refusal too, or\
        \ 202 while the load runs."
      operationId: awaitLoad
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      - description: "Seconds to wait for the load's end, up to 300."
        in: query
        name: wait
        required: false
        schema:
          type: integer
          format: int32
          default: 0
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: The load has ended.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: The load is stored and running. `Location` is its receipt;
            add `/result` to wait for it.
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `LOAD_EXISTS`: another load holds this date and batch.

            `LOAD_GAP`: the load would leave days without a load.

            `LOAD_CANCELLED`: the load was withdrawn while it waited or ran.

            `TOO_MANY_DELETES`: a full load would delete more keys than allowed.

            `CHECK_FAILED`: the load fails a check, and is held; `load` is its id, and `checks` says why

            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.

            `CURSOR_MOVED`: the newest load has another cursor than `afterCursor`.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_EXTRACT`: the extract has faults, listed in `errors`.

            `DUPLICATE_KEY`: the extract has different rows for one key.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Wait for a load
      tags:
      - Loads
  /api/v1/tables/{table}/loads/{id}/withdraw:
    post:
      description: "The table becomes what its other loads make it. A load that waits\
        \ or runs is cancelled, and a held one discarded. A second call changes nothing."
      operationId: withdrawLoad
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The id, as its receipt or listing gives it."
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      - description: "Why, for the commit and the audit trail."
        in: query
        name: reason
        required: false
        schema:
          type: string
      - description: "Answers what would change, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: "Adds up to this many keys, 100 at most, with their versions\
          \ before and after."
        in: query
        name: sample
        required: false
        schema:
          type: integer
          format: int32
      - description: "The `revision` of a dry run. If the table has changed since,\
          \ the answer is TABLE_CHANGED."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: "The status that the load must still have, or the answer is TABLE_CHANGED.\
          \ A running or held load can lose it while the revision stays."
        in: query
        name: status
        required: false
        schema:
          type: string
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Correction"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Withdraw a load
      tags:
      - Corrections
  /api/v1/tables/{table}/lookups:
    post:
      description: "Answers all from one snapshot, as when facts are matched to a\
        \ dimension."
      operationId: lookups
      parameters:
      - description: The table's name.
        example: shops
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Lookups"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
          description: "A version or null for each lookup, in order."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: "Look up many keys, each on its own day"
      tags:
      - Queries
  /api/v1/tables/{table}/rename:
    post:
      description: "Its loads, commits, erasures, rollbacks and audit trail stay.\
        \ Tokens, views, summaries, reports and its SQL view follow it. It needs the\
        \ role admin, for both names."
      operationId: renameTable
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "Answers what the table would be, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
          default: false
      - description: "Forgets the erased keys of a dropped table of the new name,\
          \ instead of refusing it."
        in: query
        name: forgetErasures
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RenameRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RenamedTable"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Rename a table
      tags:
      - Tables
  /api/v1/tables/{table}/rows:
    get:
      description: "At most one version for each key, in order of key; or events,\
        \ in order of time."
      operationId: rows
      parameters:
      - description: The table's name.
        example: shops
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "The versions in force on this day. Without it, the open ones."
        example: "2020-09-02"
        in: query
        name: asOf
        required: false
        schema:
          type: string
          format: date
      - description: "For events: the first `event_date`."
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: "For events: the last `event_date`."
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Version"
            text/csv:
              schema:
                type: string
                example: |-
                  shop_id,shop_name,start_date,end_date
                  100052,Corner Books,2020-09-02,9999-12-31
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: "Read the current rows, or those of a day"
      tags:
      - Queries
  /api/v1/tables/{table}/verify:
    post:
      description: "No versions overlap, end before they start, or touch with equal\
        \ values, and the catalog's counts are right. Writers wait meanwhile."
      operationId: verifyTable
      parameters:
      - description: The name of the table.
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: "Also builds the table anew from its stored extracts, and compares\
          \ the two."
        in: query
        name: deep
        required: false
        schema:
          type: boolean
          default: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verdict"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EXTRACT_EXPIRED`: a stored extract that is needed is past\
            \ its retention."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Check a table
      tags:
      - Corrections
  /api/v1/tables/{table}/versions:
    get:
      description: "Every version, or those that overlap some days, in order of key\
        \ and `start_date`."
      operationId: versions
      parameters:
      - description: The table's name.
        example: shops
        in: path
        name: table
        required: true
        schema:
          type: string
      - description: Leaves out the versions that ended before this day.
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: Leaves out the versions that started after this day.
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Version"
            text/csv:
              schema:
                type: string
                example: |-
                  shop_id,shop_name,start_date,end_date
                  100052,Corner Books,2020-09-02,9999-12-31
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read versions
      tags:
      - Queries
  /api/v1/tokens:
    get:
      description: "Oldest first, expired ones too, without their secrets."
      operationId: listTokens
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TokenList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the tokens
      tags:
      - Tokens
    post:
      description: The answer shows the token once. Only its hash is stored.
      operationId: createToken
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TokenRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Token"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Make a token
      tags:
      - Tokens
  /api/v1/tokens/{id}:
    delete:
      description: "It stops working at once, on every instance."
      operationId: revokeToken
      parameters:
      - description: The token's id.
        example: 3
        in: path
        name: id
        required: true
        schema:
          type: integer
          format: int64
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Token"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Revoke a token
      tags:
      - Tokens
  /api/v1/views:
    get:
      description: Each with its definition and the tables beneath it.
      operationId: listViews
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ViewList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: List the views
      tags:
      - Views
  /api/v1/views/{view}:
    delete:
      description: Its tables stay as they are. It needs the role admin.
      operationId: dropView
      parameters:
      - description: The name of the view.
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: "The view's name once more, as for a table. It may be left out,\
          \ since no data is lost."
        in: query
        name: confirm
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DroppedView"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Drop a view
      tags:
      - Views
    get:
      description: Its definition and the tables beneath it.
      operationId: describeView
      parameters:
      - description: The name of the view.
        in: path
        name: view
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ViewSummary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Describe a view
      tags:
      - Views
    put:
      description: The same definition again changes nothing. It needs the role admin
        for every table beneath the view.
      operationId: defineView
      parameters:
      - description: The name of the view.
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: "Answers or refuses as the call would, and changes nothing."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ViewDefinition"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ViewSummary"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: a parameter or field is unknown, missing or malformed.

            `INVALID_DEFINITION`: the definition breaks a rule.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`DEFINITION_CONFLICT`: the change does not fit the table's\
            \ history."
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Create or change a view
      tags:
      - Views
  /api/v1/views/{view}/changes:
    get:
      description: "Each key whose state on `to` differs from its state on `from`,\
        \ whatever happened in between. A key is kept if its version on either day\
        \ meets all the filters. `select` shapes `before` and `after`."
      operationId: changesOfView
      parameters:
      - description: The view's name.
        example: shops_org
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: The day of `before`.
        example: "2020-09-01"
        in: query
        name: from
        required: true
        schema:
          type: string
          format: date
      - description: The day of `after`.
        example: "2020-09-02"
        in: query
        name: to
        required: true
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangePage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Change"
            text/csv:
              schema:
                type: string
                example: |-
                  change,columns,before_shop_id,before_shop_name,after_shop_id,after_shop_name
                  updated,shop_name,100052,Old Books,100052,Corner Books
          description: "A page, or an export of all changes, whose revision is in\
            \ the header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Compare two days
      tags:
      - Views
  /api/v1/views/{view}/definition:
    get:
      description: "The definition alone, ready to edit and PUT back."
      operationId: readViewDefinition
      parameters:
      - description: The name of the view.
        in: path
        name: view
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ViewDefinition"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read a view's definition
      tags:
      - Views
  /api/v1/views/{view}/lookups:
    post:
      description: "Answers all from one snapshot, as when facts are matched to a\
        \ dimension."
      operationId: lookupsOfView
      parameters:
      - description: The view's name.
        example: shops_org
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Lookups"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
          description: "A version or null for each lookup, in order."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: "Look up many keys, each on its own day"
      tags:
      - Views
  /api/v1/views/{view}/rows:
    get:
      description: "At most one version for each key, in order of key; or events,\
        \ in order of time."
      operationId: rowsOfView
      parameters:
      - description: The view's name.
        example: shops_org
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: "The versions in force on this day. Without it, the open ones."
        example: "2020-09-02"
        in: query
        name: asOf
        required: false
        schema:
          type: string
          format: date
      - description: "For events: the first `event_date`."
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: "For events: the last `event_date`."
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Version"
            text/csv:
              schema:
                type: string
                example: |-
                  shop_id,shop_name,start_date,end_date
                  100052,Corner Books,2020-09-02,9999-12-31
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: "Read the current rows, or those of a day"
      tags:
      - Views
  /api/v1/views/{view}/versions:
    get:
      description: "Every version, or those that overlap some days, in order of key\
        \ and `start_date`."
      operationId: versionsOfView
      parameters:
      - description: The view's name.
        example: shops_org
        in: path
        name: view
        required: true
        schema:
          type: string
      - description: Leaves out the versions that ended before this day.
        in: query
        name: from
        required: false
        schema:
          type: string
          format: date
      - description: Leaves out the versions that started after this day.
        in: query
        name: to
        required: false
        schema:
          type: string
          format: date
      - description: "Answers what the call gave at this revision, or at this instant,\
          \ such as `2024-03-05T09:00:00Z`. A view takes only an instant."
        in: query
        name: knownAt
        required: false
        schema:
          type: string
      - description: "Only this key: once for each key column, in order."
        in: query
        name: key
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "`column:op:value`, such as `area_id:eq:0003`; a row must meet\
          \ every filter. The operators are `eq`, `ne` (which includes nulls), `lt`,\
          \ `le`, `gt`, `ge`, `prefix`, `in` with a comma-separated list, and `null`\
          \ and `notnull`, which take no value. Text compares by code point."
        in: query
        name: filter
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The columns to return, separated by commas, such as `shop_id,shop_name`.\
          \ Besides the usual ones there are `_load_id`, the load that opened the\
          \ version, and `_version_id`, a UUID made from its key and `start_date`.\
          \ An event has both too."
        in: query
        name: select
        required: false
        schema:
          type: array
          items:
            type: string
      - description: "The rows of a page: 1,000 by default, 10,000 at most. An export\
          \ has no limit unless it is given one."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int64
      - description: Where the page starts. It comes in the previous page's `next`.
        in: query
        name: after
        required: false
        schema:
          type: string
      - description: "An earlier answer's `revision`. If the table has changed since,\
          \ the call answers `TABLE_CHANGED`."
        in: query
        name: revision
        required: false
        schema:
          type: integer
          format: int64
      - description: Overrides the Accept header. `json` is a page; the others stream
          the whole result from one snapshot.
        in: query
        name: format
        required: false
        schema:
          type: string
          enum:
          - json
          - csv
          - ndjson
          - parquet
          - xlsx
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VersionPage"
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Version"
            text/csv:
              schema:
                type: string
                example: |-
                  shop_id,shop_name,start_date,end_date
                  100052,Corner Books,2020-09-02,9999-12-31
          description: "A page, or an export of all rows, whose revision is in the\
            \ header `Lalian-Revision`."
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: a parameter or field is unknown, missing\
            \ or malformed."
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: the token is missing, unknown, revoked\
            \ or expired."
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: the token's role or tables do not allow this."
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: something that the call names does not exist."
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `EXTRACT_EXPIRED`: a stored extract that is needed is past its retention.

            `TABLE_CHANGED`: the table is no longer at the given revision.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LIMIT_EXCEEDED`: the input is past a size limit."
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNSUPPORTED_FORMAT`: the content type, or the type asked\
            \ for, is not served."
        "500":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: the service failed; `detail` has an id to find\
            \ in its log."
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `BUSY`: a lock or connection was not free in time; retry after `Retry-After` seconds.

            `DATABASE_UNAVAILABLE`: the database cannot serve; retry after `Retry-After` seconds.
      summary: Read versions
      tags:
      - Views
components:
  schemas:
    AuditEntry:
      type: object
      description: "One change: who did what, when and why."
      properties:
        action:
          type: string
          description: What was done.
          example: rollback
        at:
          type: string
          format: date-time
          description: When it was done.
        by:
          type: string
          description: The name of the caller's token.
          example: airflow
        detail:
          type: string
          description: "The particulars, in words."
        id:
          type: integer
          format: int64
          description: Grows with each entry.
          example: 31
        reason:
          type:
          - string
          - "null"
          description: The reason that the caller gave.
        table:
          type:
          - string
          - "null"
          description: "The table, by its latest name. It may since have been dropped."
          example: shops
    AuditPage:
      type: object
      description: A page of the audit trail.
      properties:
        entries:
          type: array
          items:
            $ref: "#/components/schemas/AuditEntry"
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
    Change:
      type: object
      description: A key's version on `from` and its version on `to`; null where it
        was not live.
      properties:
        after:
          $ref: "#/components/schemas/Version"
        before:
          $ref: "#/components/schemas/Version"
        change:
          type: string
          enum:
          - inserted
          - updated
          - deleted
          example: updated
        columns:
          type: array
          description: "For an update, the columns that differ; else empty."
          items:
            type: string
    ChangePage:
      type: object
      description: "Changes, in order of key."
      properties:
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
        revision:
          type: integer
          format: int64
          description: The state that these rows are of. It grows with each change
            of the table.
          example: 12
        rows:
          type: array
          items:
            $ref: "#/components/schemas/Change"
    CheckDefinition:
      type: object
      description: "A rule that loads must keep. Give one of `rows`, `references`,\
        \ `maxChangedPercent` and `unique`."
      properties:
        column:
          type: string
          description: "The column that `references`, `maxChangedPercent` or `unique`\
            \ is about."
        columns:
          type: array
          description: "In place of `column`, where it takes several: for a key of\
            \ several columns, or a unique combination."
          items:
            type: string
        maxChangedPercent:
          type: number
          format: double
          description: "The share of live keys in which one load may change the column,\
            \ or without one any column. Up to 10 keys always pass."
        name:
          type: string
          description: "What the rule is called in answers, pages and alerts."
          example: price is positive
        onFail:
          type: string
          default: hold
          description: "What a failure does: hold the load, or let it in with a warning."
          enum:
          - hold
          - warn
        references:
          type: string
          description: "A table in which the value must be a live key on the row's\
            \ day, unless it is null. `…` is one that the token does not see, and\
            \ keeps that one when it is sent back."
          example: areas
        rows:
          type: array
          description: "Filters that each version written by a load must meet. A null\
            \ passes, unless the filter is `notnull`."
          example:
          - price:gt:0
          items:
            type: string
        unique:
          type: boolean
          description: "No two live keys may have the same value, unless it is null."
      required:
      - name
    ColumnDefinition:
      type: object
      description: One column of a table.
      properties:
        comment:
          type: string
          description: "What the column is, for people."
        format:
          type: string
          description: "How values are spelt: a java.time pattern, epochMillis or\
            \ epochSeconds for times, a language tag for numbers, unpadded for text."
        history:
          type: string
          default: track
          description: "What a changed value does: track opens a version, keep ignores\
            \ it, overwrite replaces it in every version, previous also remembers\
            \ the value before."
          enum:
          - track
          - keep
          - overwrite
          - previous
        ignoreNulls:
          type: boolean
          default: false
          description: "A null in a row means \"no news\": the value in force stays."
        indexed:
          type: boolean
          default: false
          description: A filter for a rare value of the column costs only what it
            finds. Loads become slower.
        mask:
          type: string
          description: "What a token that is not `unmasked` sees of the column: null,\
            \ a part of the text, or a keyed hash."
          enum:
          - hide
          - partial
          - hash
        name:
          type: string
          description: "Letters of any script, digits and _."
          example: shop_name
        precision:
          type: string
          description: "With `truncate`, the digits of a time that are finer than\
            \ a microsecond are dropped, where they would make the row bad."
          enum:
          - truncate
        renamedFrom:
          type: string
          description: "The column's name until now, to rename it and keep its history."
        retired:
          type: boolean
          default: false
          description: Later loads say nothing about the column; its history stays.
        scale:
          type: integer
          format: int32
          default: 18
          description: "For a decimal: its digits after the point in a Parquet export."
        source:
          type: string
          description: "The field's name in the extract, if it is not the column's,\
            \ or a JSON Pointer such as /common/uid."
        type:
          type: string
          description: "An integer has 64 bits, a decimal is exact, a timestamp is\
            \ local time in microseconds, an instant is a time with its offset, and\
            \ json is any JSON value."
          enum:
          - text
          - integer
          - decimal
          - boolean
          - date
          - timestamp
          - instant
          - json
      required:
      - name
      - type
    Commit:
      type: object
      description: One change of a table.
      properties:
        at:
          type: string
          format: date-time
          description: "When it was made. As `knownAt`, it gives this revision."
        by:
          type: string
          description: The name of the caller's token.
          example: airflow
        effect:
          $ref: "#/components/schemas/Effect"
        loadsAdded:
          type: array
          description: The loads that became active.
          example:
          - 41
          items:
            type: integer
            format: int64
        loadsRemoved:
          type: array
          description: The loads that stopped being active.
          example:
          - 37
          items:
            type: integer
            format: int64
        operation:
          type: string
          description: The kind of call.
          enum:
          - load
          - replace
          - withdraw
          - restore
          - rollback
          - undo
          - correction
          - definition
          - rename
          - erasure
        reason:
          type:
          - string
          - "null"
          description: The reason that the caller gave.
          example: wrong source
        revision:
          type: integer
          format: int64
          description: The table's revision after it.
          example: 12
    CommitPage:
      type: object
      description: A page of a table's commits.
      properties:
        commits:
          type: array
          items:
            $ref: "#/components/schemas/Commit"
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
    CorrectedTable:
      type: object
      description: What a correction did to one table.
      properties:
        effect:
          $ref: "#/components/schemas/Effect"
        failedChecks:
          type: array
          description: "The activated loads that failed checks, which only warn or\
            \ were overruled. Absent if there are none."
          items:
            $ref: "#/components/schemas/FailedLoad"
        keysAffected:
          type: integer
          format: int64
          description: The `keys` of the effect.
          example: 3
        loadsAdded:
          type: array
          description: The loads that became active.
          example:
          - 41
          items:
            type: integer
            format: int64
        loadsDiscarded:
          type: array
          description: The held loads that were withdrawn.
          example: []
          items:
            type: integer
            format: int64
        loadsRemoved:
          type: array
          description: The active loads that were withdrawn or replaced.
          example:
          - 37
          items:
            type: integer
            format: int64
        revision:
          type: integer
          format: int64
          description: "The table's revision after the call. For a dry run, the one\
            \ that it was tried on."
          example: 12
        sample:
          type: array
          description: "If it was asked for: the first keys that differ."
          items:
            $ref: "#/components/schemas/SampledKey"
        table:
          type: string
          description: The table.
          example: shops
        versionsAffected:
          type: integer
          format: int64
          description: "The versions that were added, changed or removed."
          example: 5
    Correction:
      type: object
      description: "A load's receipt after it was withdrawn or restored, with the\
        \ `effect` and the `revision` of that."
      properties:
        addedColumns:
          type: array
          description: "With `newFields` set to `add`: the columns that it added or,\
            \ while it is held, would add. Absent if there are none."
          items:
            type: string
        batch:
          type: integer
          format: int64
          description: Its place among that date's loads.
          example: 0
        by:
          type: string
          description: The name of the sender's token.
          example: airflow
        checks:
          type: array
          description: "The checks that it failed: it is held for them, an admin has\
            \ let it in, or they only warn. Absent if there are none."
          items:
            $ref: "#/components/schemas/FailedCheck"
        counts:
          $ref: "#/components/schemas/Counts"
        cursor:
          type: string
          description: "How far its source had been read. Absent if the load has none,\
            \ and for a reader."
        date:
          type: string
          format: date
          description: The business date.
          example: "2020-09-02"
        definitionVersion:
          type: integer
          format: int32
          description: "The definition that it is read under: the one in force at\
            \ its arrival, or that of its past day."
          example: 1
        effect:
          $ref: "#/components/schemas/Effect"
        findings:
          $ref: "#/components/schemas/DryRunFindings"
        id:
          type:
          - integer
          - "null"
          format: int64
          description: Null for a dry run that would make a new load.
          example: 7
        ignoredFields:
          type: array
          description: Fields of the extract that are no column.
          items:
            type: string
        keysAffected:
          type: integer
          format: int64
          description: The `keys` of the effect.
          example: 2
        millis:
          type: integer
          format: int64
          description: "How long it took, upload included."
          example: 41
        missingFields:
          type: array
          description: Columns that the extract lacks.
          items:
            type: string
        mode:
          type: string
          description: What it says about the keys that it lacks.
          enum:
          - delta
          - full
          - history
        partition:
          type: object
          additionalProperties:
            type: string
          description: The part of the table that it covers. Absent for the whole
            table.
          example:
            region: east
        progress:
          $ref: "#/components/schemas/Progress"
        receivedAt:
          type: string
          format: date-time
          description: When the call began.
        refusal:
          $ref: "#/components/schemas/RefusalCause"
        repeated:
          type: boolean
          description: "The call sent what this load had sent before, and changed\
            \ nothing."
        replayedLoads:
          type: integer
          format: int32
          description: Later loads that were applied again on top of it.
          example: 0
        revision:
          type: integer
          format: int64
          description: "The table's revision after the call. For a dry run, the one\
            \ that it was tried on. It and `effect` are absent while a load runs,\
            \ and if it was refused."
          example: 12
        sample:
          type: array
          description: "If it was asked for: the first keys that differ."
          items:
            $ref: "#/components/schemas/SampledKey"
        sha256:
          type:
          - string
          - "null"
          description: "Of the extract, after decompression. In a table with masks,\
            \ only its sender's answer and unmasked tokens have it."
        skippedMessages:
          type: integer
          format: int64
          description: "Only for a change log: its messages that gave no row, such\
            \ as tombstones, heartbeats, DDL and those of other source tables."
          example: 0
        skippedRows:
          type: integer
          format: int64
          description: "Rows that the full extract before it had too, and that were\
            \ spared the database."
          example: 0
        sourceDigest:
          type: string
          description: "As its sender gave it. Absent if it gave none, and wherever\
            \ `sha256` is null."
        status:
          type: string
          description: Only active loads make the table.
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
        table:
          type: string
          description: The table.
          example: shops
        versionsAffected:
          type: integer
          format: int64
          description: "The versions that were added, changed or removed."
          example: 3
    CorrectionRequest:
      type: object
      description: "Activates and withdraws loads of any tables, all or none."
      properties:
        activate:
          type:
          - array
          - "null"
          description: "The ids of held loads. An admin may also name withdrawn and\
            \ replaced ones, to restore them."
          example:
          - 41
          items:
            type: integer
            format: int64
        allowGap:
          type:
          - boolean
          - "null"
          default: false
          description: Activates a delta although days before it are still rolled
            back.
        dryRun:
          type:
          - boolean
          - "null"
          default: false
          description: "Answers what would change, and changes nothing."
        failures:
          type:
          - array
          - "null"
          description: "The failed checks that a dry run showed. If any other would\
            \ be let in, the answer is TABLE_CHANGED."
          items:
            $ref: "#/components/schemas/SeenFailure"
        maxDeletePercent:
          type:
          - number
          - "null"
          format: double
          description: "The share of live keys that each held load may delete, in\
            \ place of its own."
        overrule:
          type:
          - boolean
          - "null"
          default: false
          description: "For an admin who looks before confirming: a dry run answers\
            \ the `failedChecks` instead of being refused for them, and a real call\
            \ with a reason lets in those of `failures`."
        reason:
          type:
          - string
          - "null"
          description: "Why, for the commit and the audit trail."
          example: the night's batch
        revisions:
          type:
          - object
          - "null"
          additionalProperties:
            type: integer
            format: int64
          description: "By table, the `revision` of a dry run. A table that has changed\
            \ since answers TABLE_CHANGED."
          example:
            shops: 12
        sample:
          type:
          - integer
          - "null"
          format: int32
          description: "Adds up to this many keys, 100 at most, with their versions\
            \ before and after."
        statuses:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
            enum:
            - running
            - held
            - active
            - replaced
            - withdrawn
            - refused
            - dry-run
          description: "By id, the status that a load of the two lists must still\
            \ have, or the answer is TABLE_CHANGED."
          example:
            "41": held
        withdraw:
          type:
          - array
          - "null"
          description: "The ids of active loads, and of held ones to discard. It needs\
            \ the role admin."
          example: []
          items:
            type: integer
            format: int64
    Counts:
      type: object
      description: "What a load did at its place in the order, when it arrived."
      properties:
        afterPeriod:
          type: integer
          format: int64
          description: Rows that changed a periodic fact after its period.
          example: 0
        deleted:
          type: integer
          format: int64
          description: Keys that stopped being live.
          example: 0
        duplicates:
          type: integer
          format: int64
          description: "Rows that another row of the extract repeats or replaces,\
            \ or events whose key came before."
          example: 0
        erased:
          type: integer
          format: int64
          description: "Rows of erased keys, which were left out."
          example: 0
        inserted:
          type: integer
          format: int64
          description: "Keys that became live, or events that show."
          example: 1
        late:
          type: integer
          format: int64
          description: "Rows stamped before a row that their key already had, or inserted\
            \ events of a day before the load's."
          example: 0
        rejected:
          type: integer
          format: int64
          description: Bad rows that were set aside.
          example: 0
        rows:
          type: integer
          format: int64
          description: Rows in the extract.
          example: 3
        unchanged:
          type: integer
          format: int64
          description: The extract's other keys.
          example: 1
        updated:
          type: integer
          format: int64
          description: Keys that stayed live and changed.
          example: 1
    CursorPage:
      type: object
      description: A page of a table's cursors.
      properties:
        cursors:
          type: array
          items:
            $ref: "#/components/schemas/LoadCursor"
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
    DefinedTable:
      type: object
      description: "A table under its new definition, and what that changed."
      properties:
        changedAt:
          type: array
          description: "Date, timestamp or instant columns; the first that is not\
            \ null in a row is the row's time."
          items:
            type: string
        checks:
          type: array
          description: Rules that loads must keep. One that breaks a rule is held.
          items:
            $ref: "#/components/schemas/CheckDefinition"
        columnIds:
          type: array
          description: "An id for each of `columns`, in order. It stays through a\
            \ rename, and no later column gets it."
          example:
          - 1
          - 2
          items:
            type: integer
            format: int32
        columns:
          type: array
          description: "Every column, the key's too."
          items:
            $ref: "#/components/schemas/ColumnDefinition"
        comment:
          type: string
          description: "What the table is, for people."
        definitionVersion:
          type: integer
          format: int32
          description: From 1; grows with each change of the definition.
          example: 1
        deleteWhen:
          $ref: "#/components/schemas/DeleteWhen"
        due:
          type: string
          description: "When yesterday's load is expected, in `timeZone` or UTC. After\
            \ that time the table is overdue."
          example: 06:00
        duplicates:
          type: string
          default: refuse
          description: "What two different rows for one key do: refuse the load, or\
            \ let the last line win."
          enum:
          - refuse
          - last
        earliestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the earliest active load.
          example: "2020-09-01"
        effect:
          $ref: "#/components/schemas/Effect"
        eventTime:
          type: string
          description: "For events, and required there: the date, timestamp or instant\
            \ column that says when each happened."
        ignoreFields:
          type: array
          description: Fields that are ignored whatever `newFields` says.
          example:
          - dt
          items:
            type: string
        key:
          type: array
          description: The columns that identify a row. They are never null. Only
            an events table may have none.
          example:
          - shop_id
          items:
            type: string
        kind:
          type: string
          default: dimension
          description: The kind of table.
          enum:
          - dimension
          - periodic-fact
          - events
        latestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the newest active load.
          example: "2020-09-04"
        liveKeys:
          type: integer
          format: int64
          description: "Keys with an open version, or events that show."
          example: 5
        masked:
          type: boolean
          description: Whether the caller's token sees masks in place of some column's
            values.
        maxDeletePercent:
          type: number
          format: double
          default: 10
          description: The share of live keys that a full load may delete.
        maxNullPercent:
          type: number
          format: double
          default: 50
          description: The share of the keys with a value in a column that one load
            may turn null.
        missingDays:
          type: array
          description: "Days between the two that have no active load, or that a partition\
            \ lacks: the latest 1,000, in order."
          items:
            type: string
            format: date
        name:
          type: string
          description: The table's name.
          example: shops
        newFields:
          type: string
          default: ignore
          description: "What a load does with a field that no column reads: ignore\
            \ it, add a column, or refuse the load."
          enum:
          - ignore
          - add
          - refuse
        overdue:
          type: boolean
          description: "Whether a load that was `due` is not active, for the table\
            \ or a partition. False without `due`."
        overdueDate:
          type: string
          format: date
          description: The date of that load. Absent unless the table is overdue.
          example: "2020-09-05"
        partitionBy:
          type: array
          description: Tracked or key columns by which loads may each cover a part
            of the table.
          example:
          - region
          items:
            type: string
        partitions:
          type: array
          description: "Those that have active loads, in order. Absent if there are\
            \ none."
          items:
            $ref: "#/components/schemas/PartitionSummary"
        period:
          $ref: "#/components/schemas/Period"
        retentionDays:
          type: integer
          format: int32
          description: "Days before the newest load for which extracts and undo records\
            \ are kept. By default, for ever."
        revision:
          type: integer
          format: int64
          description: Grows with each change of the table.
          example: 12
        sample:
          type: array
          description: "If it was asked for: the first keys that differ."
          items:
            $ref: "#/components/schemas/SampledKey"
        sqlView:
          type: string
          description: "Its SQL view. Absent if that is `warehouse.<name>`, as it\
            \ is unless a summary or a report had the name first."
          example: warehouse.shops$table
        timeZone:
          type: string
          description: "The zone into which times with an offset, and epoch times,\
            \ are converted."
          example: Asia/Shanghai
        versions:
          type: integer
          format: int64
          description: "Versions, open and closed, or events that show."
          example: 8
      required:
      - columns
    Definition:
      type: object
      description: What a table holds and how its extracts are read.
      properties:
        changedAt:
          type: array
          description: "Date, timestamp or instant columns; the first that is not\
            \ null in a row is the row's time."
          items:
            type: string
        checks:
          type: array
          description: Rules that loads must keep. One that breaks a rule is held.
          items:
            $ref: "#/components/schemas/CheckDefinition"
        columns:
          type: array
          description: "Every column, the key's too."
          items:
            $ref: "#/components/schemas/ColumnDefinition"
        comment:
          type: string
          description: "What the table is, for people."
        deleteWhen:
          $ref: "#/components/schemas/DeleteWhen"
        due:
          type: string
          description: "When yesterday's load is expected, in `timeZone` or UTC. After\
            \ that time the table is overdue."
          example: 06:00
        duplicates:
          type: string
          default: refuse
          description: "What two different rows for one key do: refuse the load, or\
            \ let the last line win."
          enum:
          - refuse
          - last
        eventTime:
          type: string
          description: "For events, and required there: the date, timestamp or instant\
            \ column that says when each happened."
        ignoreFields:
          type: array
          description: Fields that are ignored whatever `newFields` says.
          example:
          - dt
          items:
            type: string
        key:
          type: array
          description: The columns that identify a row. They are never null. Only
            an events table may have none.
          example:
          - shop_id
          items:
            type: string
        kind:
          type: string
          default: dimension
          description: The kind of table.
          enum:
          - dimension
          - periodic-fact
          - events
        maxDeletePercent:
          type: number
          format: double
          default: 10
          description: The share of live keys that a full load may delete.
        maxNullPercent:
          type: number
          format: double
          default: 50
          description: The share of the keys with a value in a column that one load
            may turn null.
        newFields:
          type: string
          default: ignore
          description: "What a load does with a field that no column reads: ignore\
            \ it, add a column, or refuse the load."
          enum:
          - ignore
          - add
          - refuse
        partitionBy:
          type: array
          description: Tracked or key columns by which loads may each cover a part
            of the table.
          example:
          - region
          items:
            type: string
        period:
          $ref: "#/components/schemas/Period"
        retentionDays:
          type: integer
          format: int32
          description: "Days before the newest load for which extracts and undo records\
            \ are kept. By default, for ever."
        timeZone:
          type: string
          description: "The zone into which times with an offset, and epoch times,\
            \ are converted."
          example: Asia/Shanghai
      required:
      - columns
    DeleteWhen:
      type: object
      description: "A row whose field has one of the values, or with `notNull` any,\
        \ deletes its key. The field need not be a column."
      properties:
        field:
          type: string
          description: The field's name in the extract.
          example: op
        notNull:
          type: boolean
          description: "In place of `values`: any value but null means a delete."
        values:
          type: array
          description: The values that mean a delete.
          example:
          - D
          items:
            type: string
    Dropped:
      type: object
      description: A table that is gone.
      properties:
        dropped:
          type: string
          description: Its name.
          example: shops
    DroppedReport:
      type: object
      description: A report that is gone.
      properties:
        dropped:
          type: string
          description: Its name.
    DroppedSummary:
      type: object
      description: A summary that is gone.
      properties:
        dropped:
          type: string
          description: Its name.
    DroppedView:
      type: object
      description: A view that is gone.
      properties:
        dropped:
          type: string
          description: Its name.
          example: shops_org
    DryRunFindings:
      type: object
      description: "What a dry run found, which no later call could show because nothing\
        \ is stored."
      properties:
        erasedRows:
          type: array
          description: "Where the first 100 rows of erased keys are, which it would\
            \ leave out."
          items:
            $ref: "#/components/schemas/FileLine"
        rejects:
          type: array
          description: "The first 100 faults of rows that it would set aside, and\
            \ repairs that it would make."
          items:
            $ref: "#/components/schemas/Reject"
        replaces:
          type:
          - integer
          - "null"
          format: int64
          description: The active load whose place it would take.
          example: 7
    Effect:
      type: object
      description: "The net difference between a table's versions before a change\
        \ and after it. A version is known by its key and `start_date`. For events,\
        \ a version is an event."
      properties:
        firstDay:
          type:
          - string
          - "null"
          format: date
          description: The first day on which an as-of value differs.
          example: "2024-03-02"
        keys:
          type: integer
          format: int64
          description: Keys with any difference.
          example: 99
        liveKeysAfter:
          type: integer
          format: int64
          description: Keys with an open version after it.
          example: 100
        liveKeysBefore:
          type: integer
          format: int64
          description: Keys with an open version before it.
          example: 100
        versionsAdded:
          type: integer
          format: int64
          description: Versions that were not there before.
          example: 0
        versionsChanged:
          type: integer
          format: int64
          description: Versions with another value or another end.
          example: 99
        versionsRemoved:
          type: integer
          format: int64
          description: Versions that are no longer there.
          example: 0
    Erasure:
      type: object
      description: What an erasure removed. It names no key.
      properties:
        dryRun:
          type: boolean
          description: Whether it was only counted.
        effect:
          $ref: "#/components/schemas/Effect"
        extractRows:
          type: integer
          format: int64
          description: Those rows.
          example: 4
        extracts:
          type: integer
          format: int64
          description: Stored extracts that had rows of the keys.
          example: 4
        extractsDeleted:
          type: integer
          format: int64
          description: "Extracts of inactive loads that were deleted whole, because\
            \ they cannot be read under the definition."
          example: 0
        keys:
          type: integer
          format: int64
          description: "The different keys that were named, whether the table had\
            \ them or not."
          example: 1
        rejects:
          type: integer
          format: int64
          description: Entries among the loads' rejects and repairs.
          example: 0
        revision:
          type: integer
          format: int64
          description: "The table's revision after the call. For a dry run, the one\
            \ that it was tried on."
          example: 7
        table:
          type: string
          description: The table.
          example: users
        unmatched:
          type: array
          description: "The positions in the request, from 0, of the keys that matched\
            \ nothing. They are kept out all the same."
          example:
          - 1
          items:
            type: integer
            format: int32
        versions:
          type: integer
          format: int64
          description: "Versions, or events that showed."
          example: 3
    ErasureRequest:
      type: object
      description: Whom to erase.
      properties:
        columns:
          type: array
          description: "For an events table: the columns that `keys` has values of,\
            \ if not the key's."
          items:
            type: string
        dryRun:
          type: boolean
          description: "Counts what would be erased, and changes nothing."
        keys:
          type: array
          description: "Up to 10,000 keys, each a list with a value for each of the\
            \ key's columns."
          example:
          - - 42
          items:
            type: array
            items: {}
        reason:
          type: string
          description: "Why, for the audit trail. Values of the keys are taken out\
            \ of it."
    FailedCheck:
      type: object
      description: A check that a load failed.
      properties:
        column:
          type: string
          description: "Only for that one: the column that turns null."
        examples:
          type: array
          description: "The first five of those. None for a reader, nor in a table\
            \ with masks unless the caller is unmasked."
          items:
            $ref: "#/components/schemas/FailingKey"
        keys:
          type: integer
          format: int64
          description: "How many keys, or events, fail it."
          example: 1
        name:
          type: string
          description: "Its name in the definition or, for the one that needs no declaring,\
            \ `nulls in` and the column."
          example: price is positive
        onFail:
          type: string
          description: "Whether it holds a load, or only warns."
          enum:
          - hold
          - warn
    FailedLoad:
      type: object
      description: "A load, and the checks that it failed."
      properties:
        checks:
          type: array
          description: Those that only warn too.
          items:
            $ref: "#/components/schemas/FailedCheck"
        load:
          type:
          - integer
          - "null"
          format: int64
          description: Its id.
          example: 41
    FailingKey:
      type: object
      description: A key that fails a check. A long text is cut after 200 characters.
      properties:
        before:
          description: "Those that it had, for a check of what changes."
        date:
          type: string
          format: date
          description: The day from which its values would count.
          example: "2020-09-02"
        key:
          description: "The key's columns; for events without a key, none."
          example:
            sku: P1001
        values:
          description: Its values in the check's columns.
          example:
            price: 0
    Fault:
      type: object
      description: One fault in an extract.
      properties:
        column:
          type: string
          description: "The column, if the fault is in one."
          example: area_id
        file:
          type: string
          description: "The file, in a multipart load."
          example: part-m-00001
        line:
          type: integer
          format: int64
          description: "The physical line; in a JSON array, the position from 1."
          example: 3
        reason:
          type: string
          description: "What is wrong, and what to do."
        value:
          type: string
          description: The value as it was sent.
          example: x
    FigurePage:
      type: object
      description: Rows of a summary or a report.
      properties:
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
        revision:
          type: integer
          format: int64
          description: The state that these rows are of. It grows with each change
            of the table.
          example: 12
        rows:
          type: array
          items:
            $ref: "#/components/schemas/Figures"
    Figures:
      type: object
      additionalProperties: true
      description: "A group's values and its measures, with a field for each, nulls\
        \ too."
      example:
        day: "2020-09-02"
        shop_id: 100052
        orders: 12
    FileLine:
      type: object
      description: Where a row is in an extract.
      properties:
        file:
          type: string
          description: "The file, in a multipart load."
        line:
          type: integer
          format: int64
          description: "The physical line; in a JSON array, the position from 1."
          example: 3
    FoundLoads:
      type: object
      description: "Receipts by table, and in the order in which they apply."
      properties:
        loads:
          type: array
          items:
            $ref: "#/components/schemas/Receipt"
    JointCorrection:
      type: object
      description: Several loads that were activated or withdrawn as one change.
      properties:
        by:
          type: string
          description: The name of the caller's token.
          example: airflow
        dryRun:
          type: boolean
          description: Whether this answer is only what would happen.
        reason:
          type:
          - string
          - "null"
          description: The reason that the caller gave.
          example: the night's batch
        tables:
          type: array
          description: "What it did to each table, by name."
          items:
            $ref: "#/components/schemas/CorrectedTable"
    LoadCursor:
      type: object
      description: "A load's place in the order, and how far it had read its source."
      properties:
        batch:
          type: integer
          format: int64
          description: Its place among that date's loads.
          example: 0
        cursor:
          type:
          - string
          - "null"
          description: Null if the load has none.
          example: mysql-bin.000042:1337
        date:
          type: string
          format: date
          description: Its business date.
          example: "2020-09-02"
        load:
          type: integer
          format: int64
          description: The load's id.
          example: 7
        mode:
          type: string
          description: What it says about the keys that it lacks.
          enum:
          - delta
          - full
          - history
        status:
          type: string
          description: "Active, or held by a check."
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
    LoadPage:
      type: object
      description: A page of a table's loads.
      properties:
        loads:
          type: array
          items:
            $ref: "#/components/schemas/Receipt"
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
    Lookup:
      type: object
      description: One key on one day.
      properties:
        asOf:
          type:
          - string
          - "null"
          format: date
          description: "Without it, the current version."
          example: "2020-09-02"
        key:
          type:
          - array
          - "null"
          description: "A value for each key column, in order."
          items:
            type:
            - string
            - number
            - boolean
    Lookups:
      type: object
      description: "Up to 10,000 lookups."
      properties:
        lookups:
          type: array
          items:
            $ref: "#/components/schemas/Lookup"
      required:
      - lookups
    MeasureDefinition:
      type: object
      description: One figure of a summary.
      properties:
        column:
          type: string
          description: "What is measured. `count` needs none; with one, it counts\
            \ the values that are not null. `ratio` and `live` have none."
          example: amount
        day:
          type: string
          description: In place of the summary's `day`.
          example: pay_time
        filter:
          type: array
          description: "Only the rows that meet all of these, written as in a query."
          example:
          - status:eq:paid
          items:
            type: string
        fn:
          type: string
          description: "`distinct` counts a column's different values, `ratio` divides\
            \ two other measures, and `live` counts the keys in force on each day.\
            \ With nothing to count, `min`, `max` and `avg` are null, and so is a\
            \ ratio over 0."
          enum:
          - count
          - sum
          - min
          - max
          - avg
          - distinct
          - ratio
          - live
        from:
          type: string
          description: In place of the summary's `from`.
          example: payments
        of:
          type: string
          description: "For a `ratio`, the measure that is divided."
          example: paid
        to:
          type: string
          description: "For a `ratio`, the measure that it is divided by."
          example: orders
      required:
      - fn
    OpenLoadPage:
      type: object
      description: A page of open loads.
      properties:
        loads:
          type: array
          items:
            $ref: "#/components/schemas/Receipt"
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
    PartitionSummary:
      type: object
      description: How one partition of a table stands.
      properties:
        earliestDate:
          type: string
          format: date
          description: The date of its earliest active load.
          example: "2020-09-01"
        latestDate:
          type: string
          format: date
          description: The date of its newest active load.
          example: "2020-09-04"
        missingDays:
          type: array
          description: "Days between the two that have no active load of it or of\
            \ the whole table: the latest 1,000, in order."
          items:
            type: string
            format: date
        overdue:
          type: boolean
          description: Whether it lacks the load that was `due`.
        partition:
          type: object
          additionalProperties:
            type: string
          description: Each column's value.
          example:
            region: east
    Period:
      type: object
      description: "For a periodic fact: its rows change for some days after they\
        \ are created, then rest."
      properties:
        createdAt:
          type: string
          description: "The date, timestamp or instant column of creation."
          example: create_time
        days:
          type: integer
          format: int32
          description: For how many days a row changes.
          example: 30
    Problem:
      type: object
      description: Why a call failed (RFC 9457). A call that failed changed no table.
      properties:
        checks:
          type: array
          description: "With CHECK_FAILED: the checks that it failed."
          items:
            $ref: "#/components/schemas/FailedCheck"
        code:
          type: string
          description: A stable code for programs to test.
          enum:
          - INVALID_REQUEST
          - INVALID_DEFINITION
          - UNAUTHENTICATED
          - FORBIDDEN
          - NOT_FOUND
          - METHOD_NOT_ALLOWED
          - LOAD_EXISTS
          - LOAD_GAP
          - LOAD_CANCELLED
          - TOO_MANY_DELETES
          - CHECK_FAILED
          - DEFINITION_CONFLICT
          - EXTRACT_EXPIRED
          - TABLE_CHANGED
          - CURSOR_MOVED
          - LIMIT_EXCEEDED
          - UNSUPPORTED_FORMAT
          - INVALID_EXTRACT
          - DUPLICATE_KEY
          - INTERNAL
          - BUSY
          - DATABASE_UNAVAILABLE
        detail:
          type: string
          description: The cause and the remedy.
        errors:
          type: array
          description: The first 100 faults of an extract.
          items:
            $ref: "#/components/schemas/Fault"
        load:
          type: integer
          format: int64
          description: "With CHECK_FAILED: the id of the load, which is held. Absent\
            \ for a dry run that would make a new one."
        needsRebuild:
          type: boolean
          description: "With DEFINITION_CONFLICT: true if the change needs `rebuild`,\
            \ and otherwise absent."
        status:
          type: integer
          format: int32
          description: The HTTP status.
          example: 400
        title:
          type: string
          description: The name of the HTTP status.
          example: Bad Request
    Progress:
      type: object
      description: How far a running load has come.
      properties:
        rowsRead:
          type: integer
          format: int64
          description: Rows read so far. The merge follows the last.
          example: 250000
        waiting:
          type: boolean
          description: Whether it still waits for the table's earlier writes.
    Receipt:
      type: object
      description: "What a load is, and what it did when it arrived."
      properties:
        addedColumns:
          type: array
          description: "With `newFields` set to `add`: the columns that it added or,\
            \ while it is held, would add. Absent if there are none."
          items:
            type: string
        batch:
          type: integer
          format: int64
          description: Its place among that date's loads.
          example: 0
        by:
          type: string
          description: The name of the sender's token.
          example: airflow
        checks:
          type: array
          description: "The checks that it failed: it is held for them, an admin has\
            \ let it in, or they only warn. Absent if there are none."
          items:
            $ref: "#/components/schemas/FailedCheck"
        counts:
          $ref: "#/components/schemas/Counts"
        cursor:
          type: string
          description: "How far its source had been read. Absent if the load has none,\
            \ and for a reader."
        date:
          type: string
          format: date
          description: The business date.
          example: "2020-09-02"
        definitionVersion:
          type: integer
          format: int32
          description: "The definition that it is read under: the one in force at\
            \ its arrival, or that of its past day."
          example: 1
        effect:
          $ref: "#/components/schemas/Effect"
        findings:
          $ref: "#/components/schemas/DryRunFindings"
        id:
          type:
          - integer
          - "null"
          format: int64
          description: Null for a dry run that would make a new load.
          example: 7
        ignoredFields:
          type: array
          description: Fields of the extract that are no column.
          items:
            type: string
        millis:
          type: integer
          format: int64
          description: "How long it took, upload included."
          example: 41
        missingFields:
          type: array
          description: Columns that the extract lacks.
          items:
            type: string
        mode:
          type: string
          description: What it says about the keys that it lacks.
          enum:
          - delta
          - full
          - history
        partition:
          type: object
          additionalProperties:
            type: string
          description: The part of the table that it covers. Absent for the whole
            table.
          example:
            region: east
        progress:
          $ref: "#/components/schemas/Progress"
        receivedAt:
          type: string
          format: date-time
          description: When the call began.
        refusal:
          $ref: "#/components/schemas/RefusalCause"
        repeated:
          type: boolean
          description: "The call sent what this load had sent before, and changed\
            \ nothing."
        replayedLoads:
          type: integer
          format: int32
          description: Later loads that were applied again on top of it.
          example: 0
        revision:
          type: integer
          format: int64
          description: "The table's revision after the call. For a dry run, the one\
            \ that it was tried on. It and `effect` are absent while a load runs,\
            \ and if it was refused."
          example: 12
        sample:
          type: array
          description: "If it was asked for: the first keys that differ."
          items:
            $ref: "#/components/schemas/SampledKey"
        sha256:
          type:
          - string
          - "null"
          description: "Of the extract, after decompression. In a table with masks,\
            \ only its sender's answer and unmasked tokens have it."
        skippedMessages:
          type: integer
          format: int64
          description: "Only for a change log: its messages that gave no row, such\
            \ as tombstones, heartbeats, DDL and those of other source tables."
          example: 0
        skippedRows:
          type: integer
          format: int64
          description: "Rows that the full extract before it had too, and that were\
            \ spared the database."
          example: 0
        sourceDigest:
          type: string
          description: "As its sender gave it. Absent if it gave none, and wherever\
            \ `sha256` is null."
        status:
          type: string
          description: Only active loads make the table.
          enum:
          - running
          - held
          - active
          - replaced
          - withdrawn
          - refused
          - dry-run
        table:
          type: string
          description: The table.
          example: shops
    RefusalCause:
      type: object
      description: Why a load was refused.
      properties:
        code:
          type: string
          description: The code that the call answered.
          enum:
          - INVALID_REQUEST
          - INVALID_DEFINITION
          - UNAUTHENTICATED
          - FORBIDDEN
          - NOT_FOUND
          - METHOD_NOT_ALLOWED
          - LOAD_EXISTS
          - LOAD_GAP
          - LOAD_CANCELLED
          - TOO_MANY_DELETES
          - CHECK_FAILED
          - DEFINITION_CONFLICT
          - EXTRACT_EXPIRED
          - TABLE_CHANGED
          - CURSOR_MOVED
          - LIMIT_EXCEEDED
          - UNSUPPORTED_FORMAT
          - INVALID_EXTRACT
          - DUPLICATE_KEY
          - INTERNAL
          - BUSY
          - DATABASE_UNAVAILABLE
        detail:
          type: string
          description: The cause and the remedy.
        errors:
          type: array
          description: The first 100 faults of the extract.
          items:
            $ref: "#/components/schemas/Fault"
    Reject:
      type: object
      description: "One fault of a row that was set aside, or one repair of an imported\
        \ history."
      properties:
        column:
          type: string
          description: "The column; for a repair, the key's."
          example: opened_on
        file:
          type: string
          description: "The file, in a multipart load."
        line:
          type: integer
          format: int64
          description: The physical line.
          example: 3
        number:
          type: integer
          format: int64
          description: "From 1, in the order that they were found."
          example: 1
        reason:
          type: string
          description: "What is wrong, and what to do or what was done."
        row:
          type: string
          description: "The whole row, to mend and send again; null for a repair,\
            \ and past 65,536 characters."
        value:
          type: string
          description: The value as it was sent.
          example: "2020-02-30"
    RejectPage:
      type: object
      description: A page of a load's rejects.
      properties:
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
        rejects:
          type: array
          items:
            $ref: "#/components/schemas/Reject"
    RenameRequest:
      type: object
      description: A table's new name.
      properties:
        to:
          type: string
          description: "Up to 63 lower-case letters, digits and _, starting with a\
            \ letter."
          example: stores
      required:
      - to
    RenamedTable:
      type: object
      description: "A table under its new name, and what followed it there."
      properties:
        changedAt:
          type: array
          description: "Date, timestamp or instant columns; the first that is not\
            \ null in a row is the row's time."
          items:
            type: string
        checks:
          type: array
          description: Rules that loads must keep. One that breaks a rule is held.
          items:
            $ref: "#/components/schemas/CheckDefinition"
        columnIds:
          type: array
          description: "An id for each of `columns`, in order. It stays through a\
            \ rename, and no later column gets it."
          example:
          - 1
          - 2
          items:
            type: integer
            format: int32
        columns:
          type: array
          description: "Every column, the key's too."
          items:
            $ref: "#/components/schemas/ColumnDefinition"
        comment:
          type: string
          description: "What the table is, for people."
        definitionVersion:
          type: integer
          format: int32
          description: From 1; grows with each change of the definition.
          example: 1
        deleteWhen:
          $ref: "#/components/schemas/DeleteWhen"
        due:
          type: string
          description: "When yesterday's load is expected, in `timeZone` or UTC. After\
            \ that time the table is overdue."
          example: 06:00
        duplicates:
          type: string
          default: refuse
          description: "What two different rows for one key do: refuse the load, or\
            \ let the last line win."
          enum:
          - refuse
          - last
        earliestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the earliest active load.
          example: "2020-09-01"
        eventTime:
          type: string
          description: "For events, and required there: the date, timestamp or instant\
            \ column that says when each happened."
        ignoreFields:
          type: array
          description: Fields that are ignored whatever `newFields` says.
          example:
          - dt
          items:
            type: string
        key:
          type: array
          description: The columns that identify a row. They are never null. Only
            an events table may have none.
          example:
          - shop_id
          items:
            type: string
        kind:
          type: string
          default: dimension
          description: The kind of table.
          enum:
          - dimension
          - periodic-fact
          - events
        latestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the newest active load.
          example: "2020-09-04"
        liveKeys:
          type: integer
          format: int64
          description: "Keys with an open version, or events that show."
          example: 5
        masked:
          type: boolean
          description: Whether the caller's token sees masks in place of some column's
            values.
        maxDeletePercent:
          type: number
          format: double
          default: 10
          description: The share of live keys that a full load may delete.
        maxNullPercent:
          type: number
          format: double
          default: 50
          description: The share of the keys with a value in a column that one load
            may turn null.
        missingDays:
          type: array
          description: "Days between the two that have no active load, or that a partition\
            \ lacks: the latest 1,000, in order."
          items:
            type: string
            format: date
        name:
          type: string
          description: The table's name.
          example: shops
        newFields:
          type: string
          default: ignore
          description: "What a load does with a field that no column reads: ignore\
            \ it, add a column, or refuse the load."
          enum:
          - ignore
          - add
          - refuse
        overdue:
          type: boolean
          description: "Whether a load that was `due` is not active, for the table\
            \ or a partition. False without `due`."
        overdueDate:
          type: string
          format: date
          description: The date of that load. Absent unless the table is overdue.
          example: "2020-09-05"
        partitionBy:
          type: array
          description: Tracked or key columns by which loads may each cover a part
            of the table.
          example:
          - region
          items:
            type: string
        partitions:
          type: array
          description: "Those that have active loads, in order. Absent if there are\
            \ none."
          items:
            $ref: "#/components/schemas/PartitionSummary"
        period:
          $ref: "#/components/schemas/Period"
        readBy:
          type: array
          description: "The views, summaries and reports above it that the token may\
            \ see."
          example:
          - view shops_org
          items:
            type: string
        renamedFrom:
          type: string
          description: The name that it had.
          example: shops
        retentionDays:
          type: integer
          format: int32
          description: "Days before the newest load for which extracts and undo records\
            \ are kept. By default, for ever."
        revision:
          type: integer
          format: int64
          description: Grows with each change of the table.
          example: 12
        sqlView:
          type: string
          description: "Its SQL view. Absent if that is `warehouse.<name>`, as it\
            \ is unless a summary or a report had the name first."
          example: warehouse.shops$table
        timeZone:
          type: string
          description: "The zone into which times with an offset, and epoch times,\
            \ are converted."
          example: Asia/Shanghai
        tokens:
          type: integer
          format: int32
          description: "How many tokens listed it, and now list the new name."
          example: 2
        versions:
          type: integer
          format: int64
          description: "Versions, open and closed, or events that show."
          example: 8
      required:
      - columns
    Report:
      type: object
      description: "A report, and the tables beneath it. Only a token that has them\
        \ all gets the definition."
      properties:
        definition:
          $ref: "#/components/schemas/ReportDefinition"
        name:
          type: string
          description: Its name.
          example: best_regions
        sqlView:
          type: string
          description: "Its SQL view, which has a twin without masks in `warehouse_clear`.\
            \ If its name was taken there, `$report` follows it."
          example: warehouse.best_regions
        tables:
          type: array
          description: "The tables that its summary reads, as far as the token may\
            \ see them."
          items:
            type: string
    ReportDefinition:
      type: object
      description: A saved query of a summary's totals.
      properties:
        filter:
          type: array
          description: "Conditions on the totals' columns, written as in a query."
          example:
          - orders_7d:gt:0
          items:
            type: string
        limit:
          type: integer
          format: int64
          description: The most rows.
          example: 10
        orderBy:
          type: array
          description: "Columns of the totals; `-` before one puts the largest first.\
            \ Nulls come last, and ties are in order of group."
          example:
          - -paid_7d
          items:
            type: string
        summary:
          type: string
          description: The summary's name.
          example: region_sales
        windows:
          type: array
          description: "Each a number of days, or `all`. By default 7, 30 and all."
          example:
          - "7"
          items:
            type: string
      required:
      - summary
    ReportList:
      type: object
      description: "The reports that the token may read, by name."
      properties:
        reports:
          type: array
          items:
            $ref: "#/components/schemas/Report"
    Rollback:
      type: object
      description: A rollback of one or several tables.
      properties:
        at:
          type: string
          format: date-time
          description: When it was done.
        by:
          type: string
          description: The name of the caller's token.
          example: admin
        dryRun:
          type: boolean
          description: Whether this answer is only what would happen.
        id:
          type:
          - integer
          - "null"
          format: int64
          description: Null for a dry run that would make a new rollback.
          example: 3
        reason:
          type:
          - string
          - "null"
          description: The reason that the caller gave.
          example: wrong source
        tables:
          type: array
          description: "What it did to each table. In the answer to an undo, what\
            \ that put back."
          items:
            $ref: "#/components/schemas/RollbackOfTable"
        to:
          type: string
          format: date
          description: The last day whose loads stayed.
          example: "2020-09-02"
        undoneAt:
          type:
          - string
          - "null"
          format: date-time
          description: "When it was undone, if it was."
        undoneBy:
          type:
          - string
          - "null"
          description: The name of the token that undid it.
          example: admin
    RollbackOfTable:
      type: object
      description: What a rollback did to one table.
      properties:
        effect:
          $ref: "#/components/schemas/Effect"
        keysAffected:
          type: integer
          format: int64
          description: The `keys` of the effect.
          example: 3
        loads:
          type: array
          description: Their ids.
          example:
          - 8
          - 9
          items:
            type: integer
            format: int64
        loadsWithdrawn:
          type: integer
          format: int32
          description: How many loads were dated after the day.
          example: 2
        revision:
          type: integer
          format: int64
          description: "The table's revision after the call. For a dry run, the one\
            \ that it was tried on. A rollback from before there were commits has\
            \ none, and no `effect`."
          example: 12
        sample:
          type: array
          description: "If it was asked for: the first keys that differ."
          items:
            $ref: "#/components/schemas/SampledKey"
        table:
          type: string
          description: The table.
          example: shops
        versionsAffected:
          type: integer
          format: int64
          description: "The versions that were added, changed or removed."
          example: 5
    RollbackPage:
      type: object
      description: A page of rollbacks.
      properties:
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
        rollbacks:
          type: array
          items:
            $ref: "#/components/schemas/Rollback"
    RollbackRequest:
      type: object
      description: "Withdraws every load dated after a day, from all the tables or\
        \ none."
      properties:
        dryRun:
          type: boolean
          default: false
          description: "Answers what would change, and changes nothing."
        reason:
          type: string
          description: "Why, for the commit and the audit trail."
          example: wrong source
        revisions:
          type: object
          additionalProperties:
            type: integer
            format: int64
          description: "By table, the `revision` of a dry run. A table that has changed\
            \ since answers TABLE_CHANGED."
          example:
            shops: 12
        sample:
          type: integer
          format: int32
          description: "Adds up to this many keys, 100 at most, with their versions\
            \ before and after."
        tables:
          type: array
          description: The tables.
          example:
          - shops
          items:
            type: string
        to:
          type: string
          format: date
          description: The last day whose loads stay.
          example: "2020-09-02"
      required:
      - tables
      - to
    SampledKey:
      type: object
      description: "One key's versions that differ, in order of `start_date`. For\
        \ events, one event."
      properties:
        after:
          type: array
          description: "As they are afterwards: the latest 10."
          items: {}
        before:
          type: array
          description: "As they were: the latest 10."
          items: {}
        key:
          description: "The key's columns; for events without a key, none."
          example:
            shop_id: 100052
        moreAfter:
          type: integer
          format: int64
          description: Earlier versions that `after` leaves out.
          example: 0
        moreBefore:
          type: integer
          format: int64
          description: Earlier versions that `before` leaves out.
          example: 0
    SeenFailure:
      type: object
      description: A check that a load failed in a dry run.
      properties:
        check:
          type: string
          description: The check's name.
          example: price is positive
        keys:
          type: integer
          format: int64
          description: How many keys failed it.
          example: 1
        load:
          type: integer
          format: int64
          description: The load's id.
          example: 41
    Suggestion:
      type: object
      description: "A proposed definition, with what to check in it."
      properties:
        definition:
          $ref: "#/components/schemas/Definition"
        notes:
          type: array
          description: "What was guessed or left out, and why."
          items:
            type: string
    Summary:
      type: object
      description: "A summary, and the tables beneath it. Only a token that has them\
        \ all gets the definition."
      properties:
        definition:
          $ref: "#/components/schemas/SummaryDefinition"
        name:
          type: string
          description: Its name.
          example: region_sales
        sqlView:
          type: string
          description: "Its SQL view, which has a twin without masks in `warehouse_clear`.\
            \ If its name was taken there, `$summary` follows it."
          example: warehouse.region_sales
        tables:
          type: array
          description: "The tables that it reads, through views too, as far as the\
            \ token may see them."
          items:
            type: string
    SummaryDefinition:
      type: object
      description: "Measures of one or more facts, by day and group."
      properties:
        day:
          type: string
          description: "The date, timestamp or instant column that gives a row its\
            \ day, for the measures that name none. For events it is `event_date`\
            \ by default. `live` needs none."
          example: create_time
        from:
          type: string
          description: "A table or a view, for the measures that name none: its current\
            \ versions, or its events."
          example: orders
        groupBy:
          type: array
          description: "Columns that every measure's source has, with one type."
          example:
          - shop_id
          items:
            type: string
        groupColumns:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
          description: "By source and group, the column that gives the group where\
            \ it has another name."
          example:
            orders:
              shop_id: store_id
        measures:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/MeasureDefinition"
          description: "By name, in the order of the answers' columns."
          example:
            orders:
              fn: count
      required:
      - measures
    SummaryList:
      type: object
      description: "The summaries that the token may read, by name."
      properties:
        summaries:
          type: array
          items:
            $ref: "#/components/schemas/Summary"
    TableList:
      type: object
      description: "The tables that the token may see, by name."
      properties:
        tables:
          type: array
          items:
            $ref: "#/components/schemas/TableSummary"
    TableSummary:
      type: object
      description: "A table: its definition, and how it stands."
      properties:
        changedAt:
          type: array
          description: "Date, timestamp or instant columns; the first that is not\
            \ null in a row is the row's time."
          items:
            type: string
        checks:
          type: array
          description: Rules that loads must keep. One that breaks a rule is held.
          items:
            $ref: "#/components/schemas/CheckDefinition"
        columnIds:
          type: array
          description: "An id for each of `columns`, in order. It stays through a\
            \ rename, and no later column gets it."
          example:
          - 1
          - 2
          items:
            type: integer
            format: int32
        columns:
          type: array
          description: "Every column, the key's too."
          items:
            $ref: "#/components/schemas/ColumnDefinition"
        comment:
          type: string
          description: "What the table is, for people."
        definitionVersion:
          type: integer
          format: int32
          description: From 1; grows with each change of the definition.
          example: 1
        deleteWhen:
          $ref: "#/components/schemas/DeleteWhen"
        due:
          type: string
          description: "When yesterday's load is expected, in `timeZone` or UTC. After\
            \ that time the table is overdue."
          example: 06:00
        duplicates:
          type: string
          default: refuse
          description: "What two different rows for one key do: refuse the load, or\
            \ let the last line win."
          enum:
          - refuse
          - last
        earliestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the earliest active load.
          example: "2020-09-01"
        eventTime:
          type: string
          description: "For events, and required there: the date, timestamp or instant\
            \ column that says when each happened."
        ignoreFields:
          type: array
          description: Fields that are ignored whatever `newFields` says.
          example:
          - dt
          items:
            type: string
        key:
          type: array
          description: The columns that identify a row. They are never null. Only
            an events table may have none.
          example:
          - shop_id
          items:
            type: string
        kind:
          type: string
          default: dimension
          description: The kind of table.
          enum:
          - dimension
          - periodic-fact
          - events
        latestDate:
          type:
          - string
          - "null"
          format: date
          description: The date of the newest active load.
          example: "2020-09-04"
        liveKeys:
          type: integer
          format: int64
          description: "Keys with an open version, or events that show."
          example: 5
        masked:
          type: boolean
          description: Whether the caller's token sees masks in place of some column's
            values.
        maxDeletePercent:
          type: number
          format: double
          default: 10
          description: The share of live keys that a full load may delete.
        maxNullPercent:
          type: number
          format: double
          default: 50
          description: The share of the keys with a value in a column that one load
            may turn null.
        missingDays:
          type: array
          description: "Days between the two that have no active load, or that a partition\
            \ lacks: the latest 1,000, in order."
          items:
            type: string
            format: date
        name:
          type: string
          description: The table's name.
          example: shops
        newFields:
          type: string
          default: ignore
          description: "What a load does with a field that no column reads: ignore\
            \ it, add a column, or refuse the load."
          enum:
          - ignore
          - add
          - refuse
        overdue:
          type: boolean
          description: "Whether a load that was `due` is not active, for the table\
            \ or a partition. False without `due`."
        overdueDate:
          type: string
          format: date
          description: The date of that load. Absent unless the table is overdue.
          example: "2020-09-05"
        partitionBy:
          type: array
          description: Tracked or key columns by which loads may each cover a part
            of the table.
          example:
          - region
          items:
            type: string
        partitions:
          type: array
          description: "Those that have active loads, in order. Absent if there are\
            \ none."
          items:
            $ref: "#/components/schemas/PartitionSummary"
        period:
          $ref: "#/components/schemas/Period"
        retentionDays:
          type: integer
          format: int32
          description: "Days before the newest load for which extracts and undo records\
            \ are kept. By default, for ever."
        revision:
          type: integer
          format: int64
          description: Grows with each change of the table.
          example: 12
        sqlView:
          type: string
          description: "Its SQL view. Absent if that is `warehouse.<name>`, as it\
            \ is unless a summary or a report had the name first."
          example: warehouse.shops$table
        timeZone:
          type: string
          description: "The zone into which times with an offset, and epoch times,\
            \ are converted."
          example: Asia/Shanghai
        versions:
          type: integer
          format: int64
          description: "Versions, open and closed, or events that show."
          example: 8
      required:
      - columns
    Token:
      type: object
      description: "A token, and what it may do."
      properties:
        createdAt:
          type: string
          format: date-time
          description: When it was made.
        createdBy:
          type: string
          description: The name of the token that made it.
          example: admin
        expiresAt:
          type:
          - string
          - "null"
          format: date-time
          description: "When it stops working, or null for never."
        id:
          type: integer
          format: int64
          description: Names the token when it is revoked.
          example: 3
        name:
          type: string
          description: Who uses it.
          example: airflow
        role:
          type: string
          description: What it may do.
          enum:
          - reader
          - loader
          - admin
          example: loader
        tables:
          type:
          - array
          - "null"
          description: "The only tables, views, summaries and reports that it may\
            \ touch, or null for all."
          items:
            type: string
        token:
          type: string
          description: "The secret. It is shown once, when the token is made."
        unmasked:
          type: boolean
          description: Whether it sees the values of masked columns.
    TokenList:
      type: object
      description: The tokens that the caller manages.
      properties:
        tokens:
          type: array
          items:
            $ref: "#/components/schemas/Token"
    TokenRequest:
      type: object
      description: A token to make.
      properties:
        expiresAt:
          type:
          - string
          - "null"
          format: date-time
          description: "When it stops working. By default never, but a token that\
            \ expires must give its own time or an earlier one."
          example: "2035-01-01T00:00:00Z"
        name:
          type: string
          description: Who uses it. Receipts and the audit trail show this.
          example: airflow
        role:
          type: string
          description: What it may do.
          enum:
          - reader
          - loader
          - admin
          example: loader
        tables:
          type:
          - array
          - "null"
          description: "The only tables, views, summaries and reports that it may\
            \ touch. An entry may end in `*`. By default, all."
          example:
          - shops
          items:
            type: string
        unmasked:
          type:
          - boolean
          - "null"
          default: false
          description: Whether it sees the values of masked columns. Only such a token
            can make another.
      required:
      - name
      - role
    Verdict:
      type: object
      description: What checking a table found.
      properties:
        ok:
          type: boolean
          description: Whether there are no problems.
        problems:
          type: array
          description: "Up to 20 of each kind, in words."
          items:
            type: string
    Version:
      type:
      - object
      - "null"
      additionalProperties: true
      description: "One key's values from `start_date` to `end_date`, both included.\
        \ It has a field for each column, nulls too. The open version ends on 9999-12-31."
      example:
        shop_id: 100052
        shop_name: Corner Books
        start_date: "2020-09-02"
        end_date: "9999-12-31"
    VersionPage:
      type: object
      description: "Versions, in order of key and `start_date`; for lookups, a version\
        \ or null for each."
      properties:
        next:
          type:
          - string
          - "null"
          description: "The path and query of the next page, or null on the last."
        revision:
          type: integer
          format: int64
          description: The state that these rows are of. It grows with each change
            of the table.
          example: 12
        rows:
          type: array
          items:
            $ref: "#/components/schemas/Version"
    ViewDefinition:
      type: object
      description: A table with others joined to it through time.
      properties:
        columns:
          type: object
          additionalProperties:
            type: string
          description: "Each column of the view, as `table.column` or `table._version_id`.\
            \ The key of `from` must be among them."
          example:
            shop_id: shops.shop_id
            city_name: city.name
        filter:
          type: array
          description: "The view has only rows that meet all of these. Each names\
            \ one of its columns, a column of `from`, or `table.column`."
          example:
          - status:eq:paid
          items:
            type: string
        from:
          type: string
          description: The table or view whose keys the view has.
          example: shops
        joins:
          type: array
          description: "Left joins, in order."
          items:
            $ref: "#/components/schemas/ViewJoin"
      required:
      - columns
      - from
    ViewJoin:
      type: object
      description: A left join on a table's whole key.
      properties:
        as:
          type: string
          description: "Its name within the view, if not the table's."
          example: city
        at:
          type: string
          description: "A date, timestamp or instant column to its left: the table\
            \ is taken as it was at the end of that day."
        beforeFirst:
          type: string
          default: first
          description: "What a day before the key's first version gets, with `at`."
          enum:
          - first
          - "null"
        filter:
          type: array
          description: Only versions that meet all of these match.
          example:
          - level:eq:2
          items:
            type: string
        "on":
          type: object
          additionalProperties:
            type: string
          description: "For each of its key columns, a column to its left."
          example:
            id: shops.area_id
        table:
          type: string
          description: "The joined table or view, or `calendar`."
          example: areas
      required:
      - "on"
      - table
    ViewList:
      type: object
      description: "The views that the token may read, by name."
      properties:
        views:
          type: array
          items:
            $ref: "#/components/schemas/ViewSummary"
    ViewSummary:
      type: object
      description: "A view: its definition, and how it stands. Only a token that has\
        \ every table beneath it gets the definition."
      properties:
        columns:
          type: object
          additionalProperties:
            type: string
          description: "Each column of the view, as `table.column` or `table._version_id`.\
            \ The key of `from` must be among them."
          example:
            shop_id: shops.shop_id
            city_name: city.name
        definitionVersion:
          type: integer
          format: int32
          description: From 1; grows with each change of the definition.
          example: 1
        filter:
          type: array
          description: "The view has only rows that meet all of these. Each names\
            \ one of its columns, a column of `from`, or `table.column`."
          example:
          - status:eq:paid
          items:
            type: string
        from:
          type: string
          description: The table or view whose keys the view has.
          example: shops
        joins:
          type: array
          description: "Left joins, in order."
          items:
            $ref: "#/components/schemas/ViewJoin"
        key:
          type: array
          description: The view's columns that identify a row.
          example:
          - shop_id
          items:
            type: string
        masks:
          type: object
          additionalProperties:
            type: string
            enum:
            - hide
            - partial
            - hash
          description: The mask that each masked column has from its table or its
            join. Absent if there are none.
          example:
            phone: partial
        name:
          type: string
          description: The view's name.
          example: shops_org
        sqlView:
          type: string
          description: "Its SQL view. Absent if that is `warehouse.<name>`, as it\
            \ is unless a summary or a report had the name first."
          example: warehouse.shops_org$view
        tables:
          type: array
          description: The tables beneath it that the token may see.
          example:
          - areas
          - shops
          items:
            type: string
      required:
      - columns
      - from
  securitySchemes:
    bearer:
      description: "The admin token, or one from `POST /api/v1/tokens`."
      scheme: bearer
      type: http
