package dev.lalian.client.load;

/**
 * How one day of a backfill stands.
 *
 * @param receipt of a load that is active or held, or of a dry run
 * @param wasSent false if the service had the load already
 */
record BackfillDay(LoadReceipt receipt, boolean wasSent) {}
