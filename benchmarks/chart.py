"""The chart in docs/performance.md."""

from matplotlib.figure import Figure


def draw_chart(results, path):
    """`results` holds a name, a speed ratio and its target for each bar."""
    names, ratios, targets = zip(*reversed(results))
    figure = Figure(figsize=(8, 0.36 * len(names) + 1), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(names, ratios, color="#7ea6f0")
    axes.bar_label(bars, fmt="%.0fx", padding=4)
    axes.scatter(targets, names, marker="|", s=260, color="#1b2333", label="target", zorder=3)
    axes.set_xlabel("Times as fast as plain Playwright, unless another baseline is named")
    axes.margins(x=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=100)
