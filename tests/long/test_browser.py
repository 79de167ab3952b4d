"""The HTML report, in headless Chromium."""

import html
import json
import os
import re
import shutil

from support.base import CORPUS, FLAWED, CommandTest

CASE = CORPUS / "field" / "elephant-check-ignores-leg.in"

# Added to the page: acts as a reader would, and writes down what is on show after each act.
VISITOR = """<script>
const seen = [], $ = selector => document.querySelector(selector);
const look = () => seen.push({
  pieces: document.querySelectorAll(".piece").length, blockers: document.querySelectorAll("rect.blocker").length,
  marked: [...document.querySelectorAll("mark")].map(mark => mark.textContent), text: $("section dl").innerText,
  images: document.images.length });
look(); $(".back").click(); look(); $("ol button").click(); look();
$("section").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" })); look();
document.body.textContent = "SEEN" + JSON.stringify(seen) + "DONE";
</script>"""


class Browser(CommandTest):
    def visit(self, *command):
        self.run_command("replay", CASE, "--html", "page.html", "--", *command, expect=1)
        page = self.write("visited.html", (self.folder / "page.html").read_text().replace("</body>", VISITOR + "</body>"))
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", f"--user-data-dir={self.folder}/profile"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        document = self.run_command(*flags, "--dump-dom", page.as_uri(), program="chromium")
        for litter in self.temporary.glob("*org.chromium*"):
            shutil.rmtree(litter, ignore_errors=True)
        return json.loads(html.unescape(re.search(r"SEEN(\[.*\])DONE", document)[1]))

    def test_the_page_opens_on_the_failure_and_steps_through_the_game(self):
        failure, previous, first, second = self.visit(FLAWED, CASE.stem)
        self.assertEqual((failure["pieces"], failure["blockers"], failure["marked"]), (32, 1, ["no", "yes"]))
        self.assertIn("its leg (2,3) is occupied", failure["text"])
        self.assertIn("before command 6, blue to move", previous["text"])
        self.assertEqual((first["blockers"], first["marked"]), (0, []))
        self.assertIn("before command 2", second["text"])

    def test_markup_from_a_program_is_shown_as_text(self):
        markup = "</script><!--<img src=x onerror=document.body.remove()>"
        failure, *_ = self.visit(self.script("nasty", f"right | sed '7s|.*|{markup}|'"))
        self.assertIn(markup, failure["text"])
        self.assertEqual(failure["images"], 0)
