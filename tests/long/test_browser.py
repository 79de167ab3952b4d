"""The HTML report in headless Chromium, with real clicks and keys. DUCKCHESS_SCREENSHOTS may name a folder for pictures."""
import os
import shutil
import sys

from support.base import CANARY, CONFINED, CORPUS, FLAWED, SOURCE, UNTIMED, CommandTest, wait_until
from support.one_failure import TEAL

sys.path.append("/usr/lib/python3/dist-packages")  # Debian's python3-selenium, whichever Python this is.
from selenium import webdriver  # noqa: E402
from selenium.webdriver import ActionChains, Keys  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402

CASE = CORPUS / "field" / "elephant-check-ignores-leg.in"
DESKTOP, PHONE, SIDEWAYS = (1280, 800), (360, 640), (667, 360)


class Browser(CommandTest):
    def visit(self, size=DESKTOP):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", *(["no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument("--" + flag)
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size != DESKTOP})
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder / "got")})
        self.browser.get((self.folder / "page.html").as_uri())

    def visit_failure(self, *command):
        self.run_command("replay", CASE, "--html", "page.html", "--", *(command or (FLAWED, CASE.stem)), expect=1)
        self.visit()

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def one(self, selector):
        return self.all(selector)[0]

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def assert_shows(self, moment):
        self.assertIn(moment, self.one(".caption").text)

    def photograph(self, name):
        if "DUCKCHESS_SCREENSHOTS" in os.environ:
            self.browser.save_screenshot(f"{os.environ['DUCKCHESS_SCREENSHOTS']}/{name}.png")

    def test_it_opens_on_the_failure_with_its_field_and_both_answers_labelled(self):
        self.visit_failure()
        self.assert_shows("Before command 7")
        self.assertRegex(self.one(".explanation").text,
                         r"(?s)wrong answer \(check\).*Right answer.*;no;no.*It printed.*;yes;no.*leg \(2,3\) is occupied")
        self.assertEqual([mark.text for mark in self.all("mark")], ["no", "yes"])
        self.assertEqual((len(self.all(".board .piece")), len(self.all(".board .blocker"))), (32, 1))
        shapes = [mark.get_attribute("d") for mark in self.all(".legend path")]
        self.assertTrue(len(set(shapes)) == len(shapes) >= 4, shapes)
        self.assertIn("(x,y) is row, then column", self.one(".legend").text)

    def test_the_arrows_work_from_the_start_and_at_both_ends(self):
        self.visit_failure()
        self.press(Keys.ARROW_LEFT)
        self.assert_shows("command 6")
        for button, beyond, back, moment in ((".first", Keys.ARROW_LEFT, Keys.ARROW_RIGHT, "command 2"),
                                             (".last", Keys.ARROW_RIGHT, Keys.ARROW_LEFT, "Before command 7")):
            self.one(button).click()
            self.press(beyond, beyond, back)
            self.assert_shows(moment)
        self.one(".next").click()
        self.assert_shows("The position after command 7")

    def test_a_long_game_says_that_it_is_cut_and_can_be_searched(self):
        self.write("long.in", "3001\n" + "0 0 0 0\n" * 1700 + "3 0 4 0\n" + "0 0 0 0\n" * 1300)
        self.run_command("explain", "long.in", "--at", "1500", "--html", "page.html")
        self.visit()
        self.assertEqual(self.one(".cut").text, "Only commands 500 to 2,499 of 3,001 are shown here.")
        self.one(".next_valid").click()
        self.assert_shows("command 1,701")
        self.one("input").send_keys("777", Keys.ENTER)
        self.assert_shows("command 777")
        self.one(".commands button").click()
        self.assert_shows("command 500")
        self.browser.execute_script("arguments[0].scrollTop = 3000", self.one(".commands"))
        self.press(Keys.SHIFT, "a")
        self.assertEqual(self.one(".commands").get_property("scrollTop"), 3000)

    def test_the_input_and_the_answers_can_be_copied_and_downloaded(self):
        self.visit_failure()
        self.browser.execute_cdp_cmd("Browser.grantPermissions",
                                     {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        contents = {".in": CASE.read_text(), ".ans": CASE.with_suffix(".ans").read_text()}
        for (extension, content), copy, download in zip(contents.items(), self.all(".copy"), self.all(".download")):
            copy.click()
            wait_until(lambda: copy.text == "Copied", 5)
            self.assertEqual(self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])"), content)
            download.click()
            got = self.folder / "got" / (CASE.stem + extension)
            wait_until(lambda: got.exists() and got.read_text() == content, 10)

    def test_the_table_leads_to_each_bug_and_nothing_is_cut_off_at_either_width(self):
        self.script("class/s01/a-rather-long-name-for-a-solution.sh", f'exec "{FLAWED}" {CASE.stem}')
        self.script("class/张三.sh", f'exec "{FLAWED}" duck-ignores-second-leg')
        self.script("class/right.sh", "right")
        self.write("class/broken.cpp", "int main() { return }")
        self.write("class/marks.xlsx", b"\0")
        for size, language in ((DESKTOP, "en"), (PHONE, "en"), (DESKTOP, "zh"), (PHONE, "zh")):
            if size == DESKTOP:
                self.run_command("check", "class", "--trust", "--first", "--seed", "1", "--html", "page.html", "--lang", language,
                                 expect=2)
            self.visit(size)
            self.assertRegex(self.one(".totals").text, r"^1 .*2 .*1 ")
            self.assertEqual([cell.text for cell in self.all("td:nth-child(3)")].count(""), 1, "what was not tested has no count")
            self.assertIn("marks.xlsx", self.one("body > .note").text)
            self.assertFalse(self.one("td pre").is_displayed())
            self.one("td summary").click()
            self.assertIn("monospace", self.one("td pre").value_of_css_property("font-family"))
            self.photograph(f"table-{size[0]}-{language}")
            self.all("td li > a")[1].click()
            self.photograph(f"bug-{size[0]}-{language}")
            self.browser.execute_script("arguments[0].scrollIntoView()", self.all(".game")[1])
            self.photograph(f"game-{size[0]}-{language}")
            before = [caption.text for caption in self.all(".caption")]
            for part in (self.all(".board")[1], self.all(".explanation")[1]):
                box = self.browser.execute_script("return arguments[0].getBoundingClientRect()", part)
                self.assertTrue(-1 <= box["top"] and box["bottom"] <= size[1], box)
            self.press(Keys.ARROW_RIGHT)
            self.assertEqual([caption.text == old for caption, old in zip(self.all(".caption"), before)], [True, False])
            self.assertEqual(self.browser.execute_script("""return [...document.querySelectorAll("body, body :not(svg *)")]
                .filter(each => each.scrollWidth > each.clientWidth + 1 && each.clientWidth ||
                                each.getBoundingClientRect().right > arguments[0]).map(each => each.outerHTML)""", size[0]), [])

    def test_the_step_of_a_crash_a_timeout_or_missing_output_says_what_went_wrong(self):
        for ending, words in (("kill -SEGV $$", "crash: SIGSEGV"), ("sleep 60", "timeout"), ("true", "missing output")):
            self.visit_failure(self.script("program", f"right | head -6; {ending}"))
            self.assertIn(words, self.one(".explanation .wrong").text)
            self.assertNotIn("Why", self.one(".explanation").text)

    def test_a_case_of_two_games_says_which_is_shown_and_shows_no_reply_that_was_not_given(self):
        self.plant("late:crash:1")
        self.run_command("replay", self.write("a.requests", "position start\nposition start\nplay 3 0 4 0"), "--html",
                         "page.html", program=CANARY, expect=1)
        self.visit()
        self.assert_shows("Game 2 of 2: Before command 1")
        self.assertNotIn("soldier", self.one(".script").text + self.one(".commands .wrong").text)

    def test_a_failing_question_is_a_row_of_its_own_on_the_board_that_it_asked_about(self):
        self.environment["PLANTED_FAULT"] = "undo-loses-a-taken-duck"
        case = self.write("a.requests", "position 4k4/9/9/9/9/9/9/d8/9/R3K4 b\nplay 9 4 8 4\nplay 0 0 2 0\nundo\nfen\n")
        self.run_command("replay", case, "--html", "page.html", program=TEAL, expect=1)
        self.visit()
        self.photograph("question")
        self.assertEqual(self.one(".commands .wrong").text.split(), ["fen", "9/4k4/9/9/9/9/9/9/9/R3K4", "w"])
        self.assertIn("9/4k4/9/9/9/9/9/d8/9/R3K4 w", self.one(".board").get_attribute("aria-label"))
        self.assertEqual([mark.text for mark in self.all("mark")], ["d8", "9"])
        self.assertEqual([len(self.all(f".board .{mark}")) for mark in ("differs", "mover")], [1, 0])

    def test_the_red_row_shows_what_was_printed_and_a_crash_has_its_line_in_its_title(self):
        self.visit_failure()
        self.assertRegex(self.one(".commands .wrong").text, ";yes;no$")
        self.plant("crash")
        self.run_command("shrink", CORPUS / "rules" / "car-lines.in", "--html", "page.html", program=CANARY, expect=1)
        self.visit()
        for title in (self.one("h2"), self.one(".explanation .wrong")):
            self.assertRegex(title.text, r"^crash: SIGSEGV at canary_adapter.cpp:\d+$")
        self.one(".download").click()
        wait_until(lambda: list((self.folder / "got").glob("*.requests")), 10)
        line = self.all("section > dl dd")[-2].text
        self.assertIn("SIGSEGV", self.shell(f"cd got; '{CANARY.parent}'/{line}", expect=1))

    def test_the_arrows_work_after_a_jump_and_a_tap_moves_no_list_and_changes_a_board_that_is_in_view(self):
        self.write("long.in", self.run_command("gen", "--seed", "3", "--commands", "100"))
        self.run_command("explain", "long.in", "--html", "page.html")
        for size in (DESKTOP, PHONE, SIDEWAYS):
            self.visit(size)
            self.one("input").send_keys("50", Keys.ENTER)
            self.press(Keys.ARROW_RIGHT)
            self.assert_shows("command 51,")
            self.browser.execute_script("arguments[0].scrollIntoView(false)", self.one(".commands"))
            scrolled = self.one(".commands").get_property("scrollTop")
            self.all(".commands button")[52].click()
            self.assert_shows("command 53,")
            self.assertEqual(self.one(".commands").get_property("scrollTop"), scrolled)
            box = self.browser.execute_script("return arguments[0].getBoundingClientRect()", self.one(".board"))
            self.assertTrue(0 <= box["top"] and box["bottom"] <= size[1], (size, box))
            self.photograph(f"tap-{size[0]}")

    def test_a_second_failure_is_counted_labelled_and_in_view(self):
        self.run_command("check", *UNTIMED, "--html", "page.html", "--", FLAWED, "horse-legs-diagonal", expect=1)
        self.visit()
        self.assertRegex(self.one("td:nth-child(3)").text, r"^1.\+.[1-9]$")
        self.one("td .also a").click()
        self.assertRegex(self.one(":target h3").text, "^Also seen, and put down to the same bug: wrong answer")
        self.assertTrue(self.one(":target .board").is_displayed())

    def test_no_button_moves_while_stepping_and_a_phone_held_sideways_has_two_columns(self):
        self.run_command("explain", CORPUS / "field" / "check-on-final-move.in", "--html", "page.html")
        for size in (DESKTOP, PHONE, SIDEWAYS):
            self.visit(size)
            places = set()
            for button in (".first", *[".next"] * 7):
                self.one(button).click()
                places.add(tuple(round(self.one(each).rect[axis]) for each in (".next", ".next_valid") for axis in "xy"))
            self.assertEqual(len(places), 1, size)
            self.assert_shows("after command 7, the game is over")
            board = self.one(".board").rect
            self.assertEqual(self.one(".steps").rect["x"] > board["x"] + board["width"], size != PHONE)
            self.browser.execute_script("arguments[0].scrollIntoView()", self.one(".game"))
            self.photograph(f"steps-{size[0]}")

    def test_every_step_shows_the_board_before_its_command(self):
        self.visit_failure()
        self.one(".first").click()
        for number in range(1, 8):
            self.assert_shows(f"Before command {number}")
            self.one(".next").click()

    def test_a_long_game_can_be_stepped_by_number_and_by_valid_move_at_every_size(self):
        self.write("long.in", self.run_command("gen", "--seed", "3", "--shape", "after-end"))
        answers = self.run_command("judge", "long.in").splitlines()
        last_valid = max(number for number, answer in enumerate(answers, 1) if ";" in answer)
        self.run_command("explain", "long.in", "--html", "page.html")
        for size in (DESKTOP, PHONE, SIDEWAYS):
            self.visit(size)
            self.assertLess(self.one(".board").rect["height"], size[1])
            self.one(".previous_valid").click()
            self.assert_shows(f"command {last_valid},")
            for number in ("5", "20"):
                self.one("input").send_keys(number, Keys.ENTER)
                self.assert_shows(f"command {number},")
                self.assertEqual(self.browser.switch_to.active_element, self.one("input"))
            self.browser.execute_script("""document.activeElement.blur(); document.body.style.paddingBottom = '200vh';
                scrollBy(0, document.querySelector('.game').getBoundingClientRect().bottom - 30)""")
            self.press(Keys.ARROW_RIGHT)
            self.assert_shows("command 20,")

    def test_the_line_to_reproduce_works_on_the_downloaded_file_and_the_squares_tested_are_marked(self):
        source = (SOURCE / "examples" / "solutions" / "right.py").read_text()
        wrong = source.replace("target[0] - i * s,", "target[0] - i * s * (short != 2 or long != 2),")
        self.run_command("check", self.write("class/s01/a.py", wrong), *CONFINED, "--first", "--html", "page.html", expect=1)
        self.visit()
        self.photograph("tested")
        self.assertEqual([len(self.all(f".board .{mark}")) for mark in ("tested", "leg")], [1, 1])
        self.one(".download").click()
        wait_until(lambda: list((self.folder / "got").glob("*.in")), 10)
        self.write("got/a.py", wrong)
        self.assertIn("elephant", self.shell("cd got; " + self.all("section > dl dd")[-1].text, expect=1))

    def test_markup_from_a_program_is_shown_as_text(self):
        markup = "</script><!--<img src=x onerror=document.body.remove()>"
        self.visit_failure(self.script("nasty", f"right | sed '7s|.*|{markup}|'"))
        self.assertIn(markup, self.one(".explanation").text)
        self.assertEqual(self.all("img"), [])
