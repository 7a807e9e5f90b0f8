"""Uses the book in Chromium as a reader would. whole_book.rs runs it.

Arguments: the served book's URL, a built book's folder, and a timeline file of v4.
"""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, ViewportSize, expect, sync_playwright

PROJECTOR: ViewportSize = {"width": 1280, "height": 720}
PHONE: ViewportSize = {"width": 360, "height": 740}


def picking_a_pair_changes_the_address(page: Page, book: str) -> None:
    page.goto(f"{book}compare.html")
    page.get_by_label("Right column").get_by_text("v4").click()
    page.get_by_label("Left column").get_by_text("v3").press("Enter")
    expect(page).to_have_url(f"{book}compare-v3-v4.html")

    expect(page.locator('[id="reader.rs"] > summary')).to_contain_text("added")
    expect(page.locator('[id="waiter.rs"] .diff')).to_be_hidden()
    expect(page.locator("ins").first).to_be_visible()
    rows = page.locator('[id="client.rs"] .same:visible')
    left, right = (cell.bounding_box() for cell in rows.last.locator(".line").all())
    assert left and right and left["y"] == right["y"] and left["x"] < right["x"]

    page.get_by_text("Python", exact=True).click()
    expect(page.locator('[id="session.rs"]')).to_contain_text("class ClientSession")


def arrow_keys_step_two_runs_and_light_the_source(page: Page, book: str) -> None:
    page.goto(f"{book}timelines.html")
    draft = page.locator("[data-name=lost_wakeup]")
    step = page.locator("[data-name=v3-waiter]")
    expect(draft.locator(".wake-arrow")).to_have_count(1)
    expect(step.locator(".wake-arrow")).to_have_count(2)

    for _ in range(5):
        page.keyboard.press("ArrowRight")
    for _ in ("as stepped to", "as the address has it"):
        expect(draft.locator(".captions .now")).to_contain_text("waker=lost")
        expect(step.locator(".captions .now")).to_contain_text("waker=kept")
        expect(step.locator("figure:visible figcaption")).to_contain_text("waiter.rs")
        expect(step.locator(".line.now")).to_contain_text("Pending")
        expect(step.locator(".line.now")).to_be_in_viewport()
        page.reload()

    page.locator("[name=left]").select_option("v4-reader")
    page.locator("[name=right]").select_option("")
    expect(page.locator(".run:visible")).to_have_count(1)
    page.locator(".run:visible .event", has_text="feed").first.click()
    expect(page.locator(".run:visible .line.now")).to_contain_text("feed")
    expect(page.locator(".run:visible .gauge")).to_contain_text("0 B")


def the_table_leads_to_a_pair(page: Page, book: str) -> None:
    page.goto(f"{book}pairs.html")
    page.get_by_label("Look up").press_sequentially("shield")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    page.get_by_role("link", name="shield").click()
    expect(page.locator("#shield [data-label=Python]")).to_be_in_viewport()
    expect(page.locator("#shield .output").first).to_be_visible()


def search_and_the_dark_switch_work(page: Page, book: str) -> None:
    page.goto(f"{book}index.html")
    page.keyboard.press("/")
    page.get_by_label("Search the book").press_sequentially("watermarks")
    page.locator("#mdbook-searchresults a[href*=v5-writer]").first.click()
    expect(page.locator("h1")).to_contain_text("v5")

    for colour in ("rgb(20, 23, 29)", "rgb(251, 250, 247)"):
        page.get_by_label("Switch between light and dark").click()
        page.reload()
        expect(page.locator("body")).to_have_css("background-color", colour)


def a_picture_shows_once(page: Page, book: str) -> None:
    page.goto(f"{book}costs.html")
    expect(page.locator("main :is(img, input):visible")).to_have_count(1)


def a_timeline_file_stands_alone(page: Page, file: Path) -> None:
    page.goto(file.as_uri())
    page.locator(".timeline").press("End")
    expect(page.locator(".captions .now")).to_contain_text("Ready")
    expect(page.locator(".terminal")).to_contain_text("Hello, World!")


def no_page_scrolls_sideways(page: Page, site: Path) -> None:
    for file in sorted(site.glob("*.html")):
        if file.name == "toc.html" or re.match("compare-v[1346]", file.name):
            continue
        page.goto(file.as_uri())
        page.evaluate(
            "document.querySelectorAll('details').forEach(d => d.open = true)"
        )
        for size in (PHONE, PROJECTOR):
            page.set_viewport_size(size)
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width <= size["width"], f"{file.name} is {width} wide at {size}"


def main() -> None:
    served, site, timeline = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    offline = f"{site.as_uri()}/"
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    errors: list[str] = []
    requests: list[str] = []

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport=PROJECTOR, color_scheme="light")
        expect.set_options(timeout=30_000)
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requests.append(request.url))

        for book in (served, offline):
            picking_a_pair_changes_the_address(page, book)
            arrow_keys_step_two_runs_and_light_the_source(page, book)
            the_table_leads_to_a_pair(page, book)
            search_and_the_dark_switch_work(page, book)
            a_picture_shows_once(page, book)
        no_page_scrolls_sideways(page, site)
        outside = [url for url in requests if not url.startswith((served, offline))]
        assert not outside, outside

        requests.clear()
        a_timeline_file_stands_alone(page, timeline)
        assert requests == [timeline.as_uri()], requests
        assert not errors, errors


if __name__ == "__main__":
    main()
