"""The progress bar of a long call."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SECONDS_BEFORE_A_BAR = 2
_WITH_A_FRACTION = "{percentage:3.0f}%|{bar:20}| {elapsed}, {remaining} left; {desc}"
_WITHOUT_ONE = "{elapsed}; {desc}"


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[Callable[[bytes, float], None] | None]:
    """Gives a function that takes a status and the fraction done. None wants a bar if the call is long and watched."""
    if not (_is_watched() if wanted is None else wanted):
        yield None
        return
    due = time.monotonic() + (0 if wanted else _SECONDS_BEFORE_A_BAR)
    bar = None

    def show(status: bytes, fraction_done: float) -> None:
        nonlocal bar
        if time.monotonic() < due:
            return
        if bar is None:
            from tqdm import tqdm  # it is slow to import, and most calls are too short for it

            bar = tqdm(total=1, initial=fraction_done, bar_format=_WITHOUT_ONE, leave=False, miniters=0, smoothing=0)
            closing.callback(bar.close)
        bar.bar_format = _WITH_A_FRACTION if fraction_done > 0 else _WITHOUT_ONE
        bar.set_description_str(status.decode(errors="replace"), refresh=False)
        bar.update(min(fraction_done, 1) - bar.n)

    with ExitStack() as closing:
        yield show
