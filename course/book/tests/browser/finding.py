"""The search, the look-up table, and the links that lead on."""

import re

from playwright.sync_api import Page, expect


def test_search_leads_first_to_the_passage(page: Page, book: str) -> None:
    page.goto(f"{book}index.html")
    page.keyboard.press("/")
    for query, address in [
        ("lost wakeup", "v3-waiter.html#see-why"),
        ("drain", "v5-writer.html#the-fix-drain"),
        ("cancel safe", "v6-streams.html#"),
        ("HIGH_WATERMARK", "v5-writer.html#"),
        ("asyncio.to_thread()", "(pairs|tasks).html#"),
        ("Context", "(foundations|v3-waiter).html#"),
        ("FEW_PACKETS", r"\.html#.*state\.rs"),
        ("stale-waker", "diagnoses.html#stale-waker"),
    ]:
        # This presses no key, like a paste with the mouse.
        page.get_by_label("Search the book").fill(query)
        first = page.locator("#search a").first
        expect(first).to_have_attribute("href", re.compile(address))
    page.keyboard.press("Enter")
    expect(page.locator("#stale-waker")).to_be_in_viewport()


def test_any_query_stays_text(page: Page, book: str) -> None:
    page.goto(f"{book}index.html")
    page.get_by_role("button", name="Search").click()
    for query in ["Arc<Mutex<", "<img src=x> (", "\\ [*", "lt", "amp quot"]:
        page.get_by_label("Search the book").fill(query)
        expect(page.locator("#search output")).to_contain_text("found")
        expect(page.locator("#search img")).to_have_count(0)
        assert not re.search("&(lt|gt|amp|quot);", page.inner_text("#search ol"))


def test_search_keeps_the_choice_in_view_and_the_page_still(
    page: Page, book: str
) -> None:
    page.goto(f"{book}v3-waiter.html#what-pin-is-for")
    page.evaluate("document.fonts.ready")
    expect(page.locator("#what-pin-is-for")).to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.type("waker")
    expect(page.locator("#search output")).to_contain_text("found")
    for _ in range(20):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#search a:focus")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    expect(page.locator("#search")).to_be_hidden()
    expect(page.locator("#what-pin-is-for")).to_be_in_viewport()


def test_the_table_finds_names_as_people_write_them(page: Page, book: str) -> None:
    page.goto(f"{book}pairs.html")
    rows = page.locator(".lookup tbody tr:visible")
    for query, name in [
        ("asyncio.gather", "gather"),
        ("gather()", "gather"),
        ("await asyncio.gather(*tasks)", "gather"),
        ("loop.call_later", "call_later"),
        ("tokio::select!", "select!"),
        ("#[tokio::main]", "tokio::main"),
        ("Mutex::new(0)", "Mutex"),
        ("Arc<Mutex<T>>", "Mutex"),
        ("mutex.lock().await", "Mutex"),
    ]:
        page.get_by_label("Look up").fill(query)
        expect(rows.filter(has_text=name).first).to_be_visible()
        assert rows.count() < 20, query
    page.get_by_label("Look up").fill("Lock")
    expect(rows.filter(has_text="spawn_blocking")).to_have_count(0)


def test_lesson_plans_and_diagnoses_lead_on(page: Page, book: str) -> None:
    for name, target in [
        ("oneshot", "#exercise-oneshot"),
        ("stale-waker", "#stale-waker"),
        ("the chapter", "h1"),
    ]:
        page.goto(f"{book}teaching.html")
        page.locator("main").get_by_role("link", name=name, exact=True).first.click()
        expect(page).not_to_have_url(re.compile("teaching"))
        expect(page.locator(target)).to_be_in_viewport()
    page.goto(f"{book}diagnoses.html")
    expect(page.locator(".index a")).to_have_count(page.locator("main h3").count())
