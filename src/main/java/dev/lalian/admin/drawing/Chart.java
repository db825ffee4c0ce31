package dev.lalian.admin.drawing;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stacked bars, for the fragment {@code admin/drawings :: chart}. Widths are in percent and heights in pixels, so that
 * the drawing fits any screen and its text keeps its size.
 *
 * @param series the name of each part of a bar, from the axis outwards
 */
public record Chart(List<String> series, List<Column> columns, List<Tick> ticks) {
    private static final double TOP = 24;
    private static final double HEIGHT = 190;
    private static final int STEPS = 5;
    private static final int MOST_LABELS = 6;
    private static final double BAR_SHARE = 0.72;
    private static final double SMALLEST_PLAIN = 1e-3;
    private static final double LEAST_ABBREVIATED = 1e5;
    private static final double LEAST_SCIENTIFIC = 1e15;

    /**
     * What is drawn for one day, or whatever else the label names.
     *
     * @param values one for each series, or none if there is no figure to draw
     * @param link a path within the application
     * @param flagged whether the bar is marked as unusual
     */
    public record Bar(
            String label, List<BigDecimal> values, @Nullable String link, boolean flagged) {}

    public record Column(Bar bar, double x, double width, double top, List<Part> parts, boolean labelled) {
        public double middle() {
            return x + width / 2;
        }
    }

    public record Part(int series, double y, double height) {}

    public record Tick(BigDecimal value, double y) {}

    private record Scale(double lowest, double highest) {
        double y(double value) {
            return TOP + HEIGHT * (highest - value) / (highest - lowest);
        }
    }

    public static Chart of(List<String> series, List<Bar> bars) {
        double highest = bars.stream().mapToDouble(bar -> sum(bar, 1)).max().orElse(0);
        double lowest = bars.stream().mapToDouble(bar -> sum(bar, -1)).min().orElse(0);
        boolean whole = bars.stream().flatMap(bar -> bar.values().stream()).allMatch(value -> value.scale() <= 0);
        double least = (highest - lowest) / STEPS;
        BigDecimal step = roundStep(whole || least == 0 ? Math.max(1, least) : least);
        int first = (int) Math.floor(lowest / step.doubleValue());
        int last = Math.max(first + 1, (int) Math.ceil(highest / step.doubleValue()));
        Scale scale = new Scale(first * step.doubleValue(), last * step.doubleValue());
        return new Chart(
                series,
                IntStream.range(0, bars.size())
                        .mapToObj(index -> column(bars, index, scale))
                        .toList(),
                IntStream.rangeClosed(first, last)
                        .mapToObj(index -> step.multiply(BigDecimal.valueOf(index)))
                        .map(value -> new Tick(value, scale.y(value.doubleValue())))
                        .toList());
    }

    /** A tick's value in the few characters that the margin has room for: 1.5B, or 15亿. */
    public String labelOf(Tick tick, Locale locale) {
        double largest = ticks.stream()
                .mapToDouble(each -> Math.abs(each.value().doubleValue()))
                .max()
                .orElseThrow();
        NumberFormat format;
        if (tick.value().signum() == 0) {
            return "0";
        } else if (largest < SMALLEST_PLAIN || largest >= LEAST_SCIENTIFIC) {
            format = new DecimalFormat("0.#E0", DecimalFormatSymbols.getInstance(locale));
        } else {
            format = largest < LEAST_ABBREVIATED
                    ? NumberFormat.getNumberInstance(locale)
                    : NumberFormat.getCompactNumberInstance(locale, NumberFormat.Style.SHORT);
            format.setMaximumFractionDigits(4);
        }
        return format.format(tick.value().doubleValue());
    }

    private static Column column(List<Bar> bars, int index, Scale scale) {
        Bar bar = bars.get(index);
        List<Part> parts = new ArrayList<>();
        double above = 0;
        double below = 0;
        for (int series = 0; series < bar.values().size(); series++) {
            double value = bar.values().get(series).doubleValue();
            double height = Math.max(1, Math.abs(scale.y(0) - scale.y(value)));
            if (value > 0) {
                above += value;
                parts.add(new Part(series, scale.y(above), height));
            } else if (value < 0) {
                parts.add(new Part(series, scale.y(below), height));
                below += value;
            }
        }
        double pitch = 100.0 / bars.size();
        int labelEvery = (bars.size() + MOST_LABELS - 1) / MOST_LABELS;
        return new Column(
                bar,
                pitch * (index + (1 - BAR_SHARE) / 2),
                pitch * BAR_SHARE,
                scale.y(above),
                parts,
                index % labelEvery == labelEvery / 2);
    }

    private static double sum(Bar bar, int sign) {
        return bar.values().stream()
                .filter(value -> value.signum() == sign)
                .mapToDouble(BigDecimal::doubleValue)
                .sum();
    }

    /** The smallest of 1, 2 and 5 times a power of ten that is large enough. */
    private static BigDecimal roundStep(double least) {
        int power = (int) Math.floor(Math.log10(least));
        return Stream.of(1, 2, 5)
                .map(digit -> BigDecimal.valueOf(digit, -power))
                .filter(step -> step.doubleValue() >= least)
                .findFirst()
                .orElseGet(() -> BigDecimal.valueOf(1, -power - 1));
    }
}
