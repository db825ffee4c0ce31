# Alert rules for Prometheus; see docs/monitoring.md.
#
# Every instance reports the same gauges, so the rules take one value for each table. A failed scrape ends a series at
# once, which would end its alert and start the wait of `for` again, so last_over_time() bridges up to an hour.
groups:
  - name: lalian
    rules:
      - alert: LalianOverdue
        expr: |
          (
            max by (table) (lalian_table_overdue)
            or max by (table) (last_over_time(lalian_table_overdue[1h]))
          ) == 1
        annotations:
          summary: "{{ $labels.table }} lacks a load that was due"

      # For tables without a due time. Yesterday's extract makes a table one day old, so the night's job has until 06:00 UTC.
      - alert: LalianMissedDay
        expr: |
          (
            max by (table) (lalian_table_days_since_last_load)
            or max by (table) (last_over_time(lalian_table_days_since_last_load[1h]))
          ) > 1
          unless on (table) last_over_time(lalian_table_overdue[1h])
        for: 6h
        annotations:
          summary: "The newest load of {{ $labels.table }} is {{ $value }} days old"

      # The wait lets loads that run side by side finish out of order.
      - alert: LalianSkippedDay
        expr: |
          (
            max by (table) (lalian_table_missing_days)
            or max by (table) (last_over_time(lalian_table_missing_days[1h]))
          ) > min by (table) (min_over_time(lalian_table_missing_days[1d]))
        for: 15m
        annotations:
          summary: "{{ $labels.table }} has a new gap between its loads"

      # The counter of refusals will not do: it is lost with its instance, and may never have been scraped.
      - alert: LalianRefusedLoad
        expr: time() - max by (table, code) (last_over_time(lalian_table_last_refusal_timestamp_seconds[1h])) < 3600
        annotations:
          summary: "A load of {{ $labels.table }} was refused with {{ $labels.code }}"

      - alert: LalianWebhookFailing
        expr: |
          (
            max by (webhook) (lalian_webhook_oldest_waiting_seconds)
            or max by (webhook) (last_over_time(lalian_webhook_oldest_waiting_seconds[1h]))
          ) > 900
        annotations:
          summary: "Alerts have been waiting for the webhook {{ $labels.webhook }} for over 15 minutes"

      - alert: LalianHeldLoad
        expr: |
          (
            max by (table) (lalian_table_stopped_loads)
            or max by (table) (last_over_time(lalian_table_stopped_loads[1h]))
          ) > 0
        annotations:
          summary: "A load of {{ $labels.table }} failed a check, and is held"

      # Service discovery drops the target of an instance that has gone, and then there is no `up` at all.
      - alert: LalianDown
        expr: up{job="lalian"} == 0 or absent(up{job="lalian"})
        for: 5m
        annotations:
          summary: Lalian cannot be scraped
