"""Times crankie's compositor on one thread, beside Skia, Blend2D, cairo and SDL."""

import argparse
import statistics
from pathlib import Path

import changes
import compare
from peers import PEERS

SCENES = Path(__file__).with_name("scenes")


def print_row(first: str, *cells: str) -> None:
    print(f"| {first:<18} |", *(f"{cell:>7} |" for cell in cells), flush=True)


def print_header(first: str, *cells: str) -> None:
    print()
    print_row(first, *cells)
    print_row("---", *["--:"] * len(cells))


def print_leads(paths: list[Path], is_quick: bool) -> None:
    print_header("ms a frame", *PEERS, "crankie", "Lead", "Copies")
    leads = []
    for path in paths:
        times = compare.measure(path, is_quick)
        ours, copy = times.pop("crankie"), times.pop("copy")
        leads.append(min(times.values()) / ours)
        peers = (f"{times[name]:.2f}" if name in times else "" for name in PEERS)
        print_row(path.stem, *peers, f"{ours:.2f}", f"{leads[-1]:.1f}×", f"{ours / copy:.1f}")
    mean = statistics.geometric_mean(leads)
    print(f"\nLead over the fastest: {min(leads):.1f}× to {max(leads):.1f}×, mean {mean:.1f}×")


def print_changes(path: Path, is_quick: bool) -> None:
    print_header(path.stem, "Worst ms", "Copies")
    for name, milliseconds, copies in changes.measure(path, 1 if is_quick else 3):
        print_row(name, f"{milliseconds:.1f}", f"{copies:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="by default, those in benches/scenes")
    parser.add_argument("--changes", action="store_true", help="time only crankie's worst frames")
    parser.add_argument("--quick", action="store_true", help="check the pictures, and time roughly")
    arguments = parser.parse_args()
    if arguments.changes:
        for path in arguments.scenes or [SCENES / "valley.toml"]:
            print_changes(path, arguments.quick)
    else:
        print_leads(arguments.scenes or sorted(SCENES.glob("*.toml")), arguments.quick)


if __name__ == "__main__":
    main()
