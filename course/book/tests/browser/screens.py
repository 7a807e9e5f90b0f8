"""Phones, small projectors, the dark, paper, and a page that is not there."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, expect


def test_a_phone_shows_both_runs_and_next(page: Page, book: str) -> None:
    page.set_viewport_size({"width": 390, "height": 700})
    for chapter, number in [("v3-waiter", 1), ("v6-streams", 2)]:
        page.goto(f"{book}{chapter}.html")
        timeline = page.locator(f"#timeline-{number}")
        timeline.evaluate("timeline => timeline.scrollIntoView()")
        timeline.get_by_role("button", name="Next").press("Enter")
        expect(timeline.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
        for part in timeline.locator(".event.now .pill, .captions .now b").all():
            expect(part).to_be_in_viewport()
        for svg in timeline.locator("svg").all():
            scale = svg.evaluate("it => it.getScreenCTM().a")
            assert 12.5 * scale > 10.5, scale


def test_a_low_screen_shows_the_arrow_that_v3_is_about(page: Page, book: str) -> None:
    page.set_viewport_size({"width": 1280, "height": 590})
    page.goto(f"{book}v3-waiter.html#timeline-1")
    step = page.locator("#timeline-1 [data-name=v3-waiter]")
    expect(step.locator(".wake-arrow").last).to_be_in_viewport(ratio=0.99)
    expect(
        page.locator("#timeline-1").get_by_role("button", name="Next")
    ).to_be_in_viewport()
    expect(step.locator(".line.now")).to_be_in_viewport()


def test_only_two_runs_show_before_the_script(page: Page, book: str) -> None:
    html = page.request.get(f"{book}timelines.html").text()
    assert len(re.findall(r'<section class="run"[^>]*"><header>', html)) == 2


def test_the_chart_shows_once_and_follows_the_dark(page: Page, book: str) -> None:
    page.goto(f"{book}costs.html")
    expect(page.locator("main :is(img, input):visible")).to_have_count(1)
    light = page.locator("main img").first.screenshot()
    page.get_by_label("Switch between light and dark").click()
    page.evaluate("document.body.style.background = '#fbfaf7'")
    assert page.locator("main img").first.screenshot() != light


def test_the_print_page_is_whole(page: Page, book: str) -> None:
    page.goto(f"{book}print.html")
    expect(page.locator("details:not([open])")).to_have_count(0)
    expect(page.locator(".answer .terminal").first).to_be_visible()
    expect(page.locator("h1", has_text="Map of the repository")).to_be_attached()


def test_a_missing_page_leads_back(page: Page, book: str) -> None:
    page.goto(f"{book}no/such/page.html")
    page.get_by_role("link", name="the start").click()
    expect(page).to_have_url(f"{book}index.html")


def no_page_scrolls_sideways(page: Page, book: str) -> None:
    for file in sorted(Path(url2pathname(urlsplit(book).path)).glob("*.html")):
        if re.match("compare-(v[1236]|v.-v[123])|print|toc", file.name):
            continue
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = 1)")
        for width in (320, 720, 830):
            page.set_viewport_size({"width": width, "height": 720})
            wide = page.evaluate("document.documentElement.scrollWidth")
            assert wide <= width, f"{file.name} is {wide} wide at {width}"
