"""Timelines, and whatever must survive a reload or Back."""

import re

from playwright.sync_api import Page, expect


def test_arrow_keys_step_two_runs_and_light_the_await(page: Page, book: str) -> None:
    page.goto(f"{book}timelines.html")
    draft = page.locator("[data-name=lost_wakeup]")
    step = page.locator("[data-name=v3-waiter]")
    for _ in range(draft.locator(".event").count()):
        if "waker=lost" not in draft.locator(".captions .now").inner_text():
            page.keyboard.press("ArrowRight")
    for _ in ("as stepped to", "as the address has it"):
        expect(draft.locator(".captions .now")).to_contain_text("waker=lost")
        expect(step.locator(".captions .now")).to_contain_text("waker=kept")
        expect(step.locator(".line.now")).to_contain_text(re.compile("Pending|await"))
        expect(step.locator(".line.now")).to_be_in_viewport()
        page.reload()

    page.locator("[name=left]").select_option("v4-reader")
    page.locator("[name=right]").select_option("")
    expect(page.locator(".run:visible")).to_have_count(1)
    page.locator(".run:visible .event", has_text="feed").first.click()
    expect(page.locator(".run:visible .line.now")).to_contain_text("feed")


def test_the_address_names_the_runs(page: Page, book: str) -> None:
    shown, count = page.locator(".run:visible kbd"), page.locator(".controls output")
    page.goto(f"{book}teaching.html")
    page.locator("a[href*='timelines.html?left=lost_wakeup']").click()
    expect(shown).to_contain_text(["lost_wakeup", "v3-waiter"])
    page.wait_for_load_state()

    page.goto(f"{book}timelines.html?left=v4&right=v3&event=6")
    expect(shown).to_contain_text(["v3-waiter", "v4-reader"])
    expect(page.locator(".notice")).to_be_hidden()
    page.evaluate("location.hash = 'timelines'")
    page.keyboard.press("ArrowRight")
    expect(count).to_contain_text("7 of")
    page.evaluate("history.back()")
    expect(count).to_contain_text("6 of")

    page.goto(f"{book}timelines.html?left=%3Cb%3Ev9")
    expect(page.locator(".notice")).to_contain_text("no run named “<b>v9”")


def test_a_chapters_timeline_keeps_its_row(page: Page, book: str) -> None:
    page.goto(f"{book}v4-reader.html")
    timeline = page.locator("#timeline-2")
    for _ in range(3):
        timeline.get_by_role("button", name="Next").click()
    page.reload()
    expect(timeline.locator("output")).to_contain_text("4 of")
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("v5")
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_contain_text("v4")
    expect(timeline.locator("output")).to_contain_text("4 of")
    expect(page.locator("#timeline-1 output")).to_contain_text("1 of")


def test_the_source_scrolls_and_keeps_the_focus(page: Page, book: str) -> None:
    page.goto(f"{book}timelines.html?left=v4")
    source = page.locator(".run:visible .sources")
    source.click()
    top = source.evaluate("pane => pane.scrollTop")
    page.keyboard.press("ArrowUp")
    page.wait_for_function(f"document.activeElement.scrollTop < {top}")
    expect(page.locator(".controls output")).to_contain_text("1 of")
    for _ in range(8):
        page.keyboard.press("ArrowRight")
    expect(source).to_be_focused()


def test_a_pair_survives_a_reload_and_leads_back(page: Page, book: str) -> None:
    page.goto(f"{book}pairs.html")
    page.get_by_label("Look up").press_sequentially("shield")
    page.get_by_role("link", name="shield").first.click()
    for _ in ("as clicked", "as reloaded"):
        expect(page.locator("#shield [data-label=Python]")).to_be_in_viewport()
        page.reload()
    page.locator("#shield .back").click()
    expect(page.get_by_label("Look up")).to_be_in_viewport()
    expect(page.get_by_label("Look up")).to_have_value("shield")


def test_the_contents_and_the_colours_stay_as_chosen(page: Page, book: str) -> None:
    page.goto(f"{book}index.html")
    for is_shown, colour in [(False, "rgb(20, 23, 29)"), (True, "rgb(251, 250, 247)")]:
        page.get_by_role("button", name="Contents").click()
        page.get_by_label("Switch between light and dark").click()
        page.goto(f"{book}{'limits' if is_shown else 'primer'}.html")
        expect(page.locator("#contents")).to_be_visible(visible=is_shown)
        expect(page.locator("body")).to_have_css("background-color", colour)


def stands_alone(page: Page, book: str) -> None:
    page.goto(book)
    page.locator(".timeline").press("End")
    expect(page.locator(".captions .now")).to_contain_text("✓ exit status 0")
    expect(page.locator(".terminal")).to_contain_text("Hello, World!")
