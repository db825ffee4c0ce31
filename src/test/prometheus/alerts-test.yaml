# For `promtool test rules`, which AlertRulesTest runs. Time starts at 0, and `stale` is a failed scrape.
rule_files: [../../../monitoring/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a refusal just before a restart fires once for all instances, and for an hour
    interval: 1m
    input_series:
      - series: lalian_table_last_refusal_timestamp_seconds{table="shops", code="LOAD_GAP", instance="a"}
        values: _x12 600x70
      - series: lalian_table_last_refusal_timestamp_seconds{table="shops", code="LOAD_GAP", instance="b"}
        values: _x14 600x70
    alert_rule_test:
      - {alertname: LalianRefusedLoad, eval_time: 9m}
      - alertname: LalianRefusedLoad
        eval_time: 15m
        exp_alerts: &refused
          - exp_labels: {table: shops, code: LOAD_GAP}
            exp_annotations: {summary: A load of shops was refused with LOAD_GAP}
      - {alertname: LalianRefusedLoad, eval_time: 69m, exp_alerts: *refused}
      - {alertname: LalianRefusedLoad, eval_time: 71m}

  - name: a failed scrape neither ends a refusal's alert nor brings back an old one
    interval: 1m
    input_series:
      - series: lalian_table_last_refusal_timestamp_seconds{table="shops", code="LOAD_GAP", instance="a"}
        values: 0x29 stale 0x88 stale 0x79 12000x10
    alert_rule_test:
      - {alertname: LalianRefusedLoad, eval_time: 30m, exp_alerts: *refused}
      - {alertname: LalianRefusedLoad, eval_time: 121m}
      - {alertname: LalianRefusedLoad, eval_time: 180m}
      - {alertname: LalianRefusedLoad, eval_time: 205m, exp_alerts: *refused}

  - name: a missed day fires after six hours in spite of a restart, and ends with the load
    interval: 1m
    input_series:
      - series: lalian_table_days_since_last_load{table="shops", instance="old"}
        values: 2x299 stale
      - series: lalian_table_days_since_last_load{table="shops", instance="new"}
        values: _x340 2x24 1x10
      - series: lalian_table_days_since_last_load{table="loaded_at_night", instance="old"}
        values: 2x149 1x149 stale
    alert_rule_test:
      - {alertname: LalianMissedDay, eval_time: 359m}
      - alertname: LalianMissedDay
        eval_time: 361m
        exp_alerts:
          - exp_labels: {table: shops}
            exp_annotations: {summary: The newest load of shops is 2 days old}
      - {alertname: LalianMissedDay, eval_time: 366m}

  - name: a table with a due time is overdue at once and through a restart, and never misses a day too
    interval: 1m
    input_series:
      - series: lalian_table_overdue{table="shops", instance="old"}
        values: 0x9 1x9 stale
      - series: lalian_table_overdue{table="shops", instance="new"}
        values: _x30 1x339 0x10
      - series: lalian_table_days_since_last_load{table="shops", instance="new"}
        values: 2x380
    alert_rule_test:
      - {alertname: LalianOverdue, eval_time: 9m}
      - alertname: LalianOverdue
        eval_time: 10m
        exp_alerts: &overdue
          - exp_labels: {table: shops}
            exp_annotations: {summary: shops lacks a load that was due}
      - {alertname: LalianOverdue, eval_time: 25m, exp_alerts: *overdue}
      - {alertname: LalianMissedDay, eval_time: 365m}
      - {alertname: LalianOverdue, eval_time: 371m}

  - name: a webhook fails while an alert has waited for a quarter of an hour
    interval: 1m
    input_series:
      - series: lalian_webhook_oldest_waiting_seconds{webhook="ops", instance="a"}
        values: 0+60x20 0x5
    alert_rule_test:
      - {alertname: LalianWebhookFailing, eval_time: 15m}
      - alertname: LalianWebhookFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {webhook: ops}
            exp_annotations: {summary: Alerts have been waiting for the webhook ops for over 15 minutes}
      - {alertname: LalianWebhookFailing, eval_time: 21m}

  - name: a gap in a young table fires, through another instance too, until it is filled
    interval: 1m
    input_series:
      - series: lalian_table_missing_days{table="shops", instance="old"}
        values: 0x9 stale
      - series: lalian_table_missing_days{table="shops", instance="new"}
        values: _x12 1x27 stale 1x8 0x10
      - series: lalian_table_missing_days{table="old_gaps", instance="new"}
        values: _x12 3x50
      - series: lalian_table_missing_days{table="loaded_out_of_order", instance="new"}
        values: _x12 0x13 5x5 0x30
    alert_rule_test:
      - alertname: LalianSkippedDay
        eval_time: 30m
        exp_alerts: &skipped
          - exp_labels: {table: shops}
            exp_annotations: {summary: shops has a new gap between its loads}
      - {alertname: LalianSkippedDay, eval_time: 40m, exp_alerts: *skipped}
      - {alertname: LalianSkippedDay, eval_time: 51m}

  - name: a gap that stays is no longer new after a day
    interval: 5m
    input_series:
      - series: lalian_table_missing_days{table="shops", instance="a"}
        values: 0 1x300
    alert_rule_test:
      - {alertname: LalianSkippedDay, eval_time: 23h, exp_alerts: *skipped}
      - {alertname: LalianSkippedDay, eval_time: 25h}

  - name: an instance is down when scrapes keep failing, or its target is gone
    interval: 1m
    input_series:
      - series: up{job="lalian", instance="a"}
        values: 1 0 1x7 0x9 1x9 stale
    alert_rule_test:
      - {alertname: LalianDown, eval_time: 7m}
      - alertname: LalianDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: {job: lalian, instance: a}
            exp_annotations: {summary: Lalian cannot be scraped}
      - {alertname: LalianDown, eval_time: 25m}
      - alertname: LalianDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {job: lalian}
            exp_annotations: {summary: Lalian cannot be scraped}
