"""Reports in Chinese. harness/report/languages_test.cpp goes through the sentences one by one."""
import os
import pty
import re

from support.base import CORPUS, FLAWED, CommandTest

CASE = CORPUS / "field" / "elephant-check-ignores-leg.in"
ANSWER = r"(red|blue) \w+;[\w ]+;\w+;\w+|Invalid command"


class Chinese(CommandTest):
    def assert_no_english(self, text):
        """Apart from the contest's answers, the board, and lines of paths and commands."""
        words = re.sub(rf"{ANSWER}|.*(重现|文件|测试对象|engine/).*|\S*[/.]\S*|\bduckchess|--\w+", "", text)
        self.assertEqual(re.findall("[a-z]{3,}", words), [], text)

    def test_the_report_is_in_chinese_and_json_and_file_names_are_not(self):
        self.script("a.sh", f'exec "{FLAWED}" {CASE.stem}')
        self.script("b.sh", "right; exit 3")
        text = self.run_command("check", "a.sh", "b.sh", "--trust", "--time", "0", "--lang", "zh", "--csv", "a.csv", expect=1)
        for words in ("象眼", "将军", "象被堵住时仍被判为将军", "退出码 3", "a-wrong-answer-check-elephant-blocked-check.in"):
            self.assertIn(words, text)
        self.assert_no_english(text + (self.folder / "a.csv").read_text())
        english, chinese = (re.sub(r'"seconds": .*', "",
                                   self.run_command("replay", CASE, "--json", *flags, "--", "./a.sh", expect=1))
                            for flags in ([], ["--lang", "zh"]))
        self.assertEqual(english, chinese)

    def test_the_other_reports_and_the_usual_errors_are_in_chinese(self):
        self.write("short.in", "2\n3 0 4 0\n")
        self.write("class/all.zip", "")
        for words, code in ((["explain", CASE], 0), (["replay", CORPUS / "field"], 0),
                            (["suite", "--out", "./d", "--files", "1"], 0),
                            (["replay", "short.in"], 2), (["judge", "no.in"], 2), (["check", "./class", "--seed", "1"], 2),
                            (["shrink", CASE], 2), (["replay", CASE, "--", "./none"], 2)):
            text = self.run_command("--lang", "zh", *words, expect=code) + self.errors
            self.assertRegex(text, "[一-鿿]")
            self.assert_no_english(re.sub(r"\b(replay|shrink)：", "", text))

    def test_a_chinese_locale_counts_only_on_a_terminal(self):
        self.environment.update(LC_ALL="", LC_MESSAGES="", LANG="zh_CN.UTF-8")
        self.assertIn("Before command", self.run_command("explain", CASE))
        for flags, words in (([], "条指令之前"), (["--lang", "en"], "Before command")):
            ours, theirs = pty.openpty()
            with self.start("explain", CASE, *flags, stdout=theirs) as process:
                process.wait()
            self.assertIn(words, os.read(ours, 1 << 16).decode())
            os.close(ours)
            os.close(theirs)
