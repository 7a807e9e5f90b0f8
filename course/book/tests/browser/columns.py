"""Code side by side, and in listings."""

import re

from playwright.sync_api import Locator, Page, expect


def copy(page: Page, first: Locator, last: Locator) -> list[str]:
    """Drags from one line to another, copies, and returns the lines that a paste gives."""
    page.evaluate("document.fonts.ready")
    first.evaluate("line => line.scrollIntoView({block: 'start'})")
    start, end = first.bounding_box(), last.bounding_box()
    assert start and end
    page.mouse.move(start["x"] + 40, start["y"] + 8)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] - 9, end["y"] + end["height"] - 8, steps=4)
    page.mouse.up()
    page.keyboard.press("Control+c")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").last.press("Control+v")
    return page.locator("textarea").last.input_value().rstrip("\n").split("\n")


def test_a_drag_copies_its_own_column(page: Page, book: str) -> None:
    for name, column in [
        ("v1-v2", "client.rs-L"),
        ("v1-v2", "client.rs-R"),
        ("v4-python", "reader.rs-L"),
    ]:
        page.set_viewport_size({"width": 1280, "height": 1400})
        page.goto(f"{book}compare-{name}.html")
        page.evaluate("document.querySelectorAll('.fold').forEach(f => f.open = true)")
        lines = page.locator(f'.line:has([id^="{column}"])')
        shown = [text.rstrip("\n") for text in lines.all_text_contents()[:25]]
        copied = copy(page, lines.first, lines.nth(24))
        assert copied == shown, (column, copied, shown)


def test_the_picker_keeps_the_file(page: Page, book: str) -> None:
    page.goto(f"{book}compare.html")
    page.get_by_label("Right column").get_by_text("v4").click()
    expect(page).to_have_url(f"{book}compare-v1-v4.html")
    page.get_by_label("Left column").get_by_text("v3").press("Enter")
    expect(page.locator('[id="reader.rs"] > summary')).to_contain_text("added")

    page.locator(".files").get_by_text("session.rs").click()
    # In Firefox, Playwright scrolls before a click.
    page.get_by_text("Python", exact=True).press("Enter")
    expect(page).to_have_url(f"{book}compare-v3-python.html#session.rs")
    expect(page.locator('[id="session.rs"] > summary')).to_be_in_viewport()

    page.locator('[id="client.rs"]').evaluate("file => file.scrollIntoView()")
    page.get_by_label("Left column").get_by_text("v5").press("Enter")
    expect(page.locator('[id="client.rs"] > summary')).to_be_in_viewport()
    expect(page).to_have_url(f"{book}compare-v5-python.html#client.rs")


def test_a_line_has_an_address(page: Page, book: str) -> None:
    page.goto(f"{book}compare-v4-v5.html#wait_for.rs-R20")
    expect(page.locator(".line:has(:target)")).to_be_in_viewport()
    page.goto(f"{book}v3-waiter.html")
    page.locator(".listing .line a").nth(3).click()
    expect(page).to_have_url(re.compile(r"lost_wakeup\.rs-L\d+$"))


def test_python_stands_beside_the_rust_of_its_name(page: Page, book: str) -> None:
    page.goto(f"{book}compare-v4-python.html")
    rust = page.locator(".line", has_text="pub fn feed(")
    rust.scroll_into_view_if_needed()
    expect(page.locator(".line", has_text="def feed(")).to_be_in_viewport()
    expect(page.locator('[id="waiter.rs"] summary')).to_contain_text("asyncio.Event")


def test_every_missing_file_says_what_stands_in(page: Page, book: str) -> None:
    for step in range(1, 7):
        page.goto(f"{book}compare-v{step}-python.html")
        expect(page.locator(".file:not([open]) summary :empty")).to_have_count(0)
        expect(page.locator(".two > .stand-in:first-child:empty")).to_have_count(0)
    page.goto(f"{book}compare-v5-v6.html")
    expect(page.locator("summary:has(.is-deleted) .stand-in:empty")).to_have_count(0)
    expect(page.locator('[id="wait_for.rs"] summary')).to_contain_text("timeout")


def test_a_listing_shows_owners_and_a_diff_its_steps(page: Page, book: str) -> None:
    page.goto(f"{book}v4-reader.html")
    listing = page.locator(".listing", has_text="fn more_data")
    owners = re.compile("impl Feeder.*fn feed.*impl Reader.*fn more_data", re.DOTALL)
    assert owners.search(listing.inner_text())
    page.goto(f"{book}v2-session.html")
    expect(page.locator(".sides b")).to_have_text(["v1-protocol", "v2-session"])
