"""Uses the book as a reader would. whole_book.rs runs it.

Arguments: `chromium` or `firefox`, the served book's URL, a built book's folder, a timeline
file of v4, and optionally a pattern for the names of the tests to run.
"""

import re
import shutil
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

import columns
import finding
import place
import screens
from playwright.sync_api import Browser, Page, Playwright, expect, sync_playwright


def launch(playwright: Playwright, name: str) -> Browser:
    path = shutil.which(f"{name}-esr") or shutil.which(name)
    assert path, f"{name} is not on PATH"
    if name == "firefox":
        # Playwright loses track of a page that Back takes from the cache.
        return playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=path,
            firefox_user_prefs={"browser.sessionhistory.max_total_viewers": 0},
        )
    return playwright.chromium.launch(executable_path=path)


def run(browser: Browser, test: Callable[[Page], None], allowed: str) -> bool:
    """Whether `test` passes, with no error in a script and no request outside `allowed`."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    problems: list[str] = []
    requests: list[str] = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda request: requests.append(request.url))
    try:
        test(page)
        problems += [url for url in requests if not url.startswith((allowed, "data:"))]
        assert not problems, problems
    except Exception:  # noqa: BLE001 - one failure must not hide the next
        traceback.print_exc()
        return False
    finally:
        page.close()
    return True


def main() -> None:
    name, served, site, timeline, only = (*sys.argv[1:], "")[:5]
    offline, file = f"{Path(site).as_uri()}/", Path(timeline).as_uri()
    tests = [
        (test, served)
        for module in (finding, columns, place, screens)
        for test in vars(module).values()
        if getattr(test, "__name__", "").startswith("test_")
    ]
    # A browser loads scripts and keeps history in other ways for files.
    tests += [
        (finding.test_search_leads_first_to_the_passage, offline),
        (place.test_a_chapters_timeline_keeps_its_row, offline),
        (screens.no_page_scrolls_sideways, offline),
        (place.stands_alone, file),
    ]

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = launch(playwright, name)
        failed = [
            f"{test.__name__} at {book}"
            for test, book in tests
            if re.search(only, test.__name__)
            and not run(browser, partial(test, book=book), book)
        ]
    assert not failed, failed


if __name__ == "__main__":
    main()
