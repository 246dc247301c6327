"""The list of the page: links, the filter, sections, the cap, and users' text."""

import json
import shutil

from browser import ROOT, PageTest
from selenium.webdriver.common.keys import Keys

CHOSEN = "[aria-current]"


class ListTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "examples" / "game", self.folder, dirs_exist_ok=True)

    def fingerprints(self, *operands: str) -> list[str]:
        return [json.loads(line)["fingerprint"] for line in self.collide("check", "--json", *operands).splitlines()]

    def write_crowd(self, count: int) -> None:
        """Each of the points is off the grid."""
        (self.folder / "crowd.txt").write_text("".join(f"point:{i}.5,0\n" for i in range(count)))
        rules = [{"name": "snapped", "check": "grid", "step": 1}, {"name": "few", "check": "count", "select": "*", "max": 0}]
        (self.folder / ".collide.json").write_text(json.dumps({"rules": rules}))

    def test_a_link_opens_the_same_finding_in_a_later_report(self) -> None:
        self.report("check", ".")
        self.click(".entry:has(small):last-child > a")
        address, text = self.address(), self.texts(CHOSEN)
        self.assertIn("gate-holds", text[0])
        self.report("check", "--skip", "chest-ids", ".", address=address)
        self.assertEqual(self.texts(CHOSEN), text)
        self.assertEqual(self.texts("#alerts p"), [])
        self.report("check", "--skip", "gate-holds", ".", address=address)
        self.assertIn("is gone", self.texts("#alerts p")[0])
        self.assertEqual(self.texts(CHOSEN), [])
        self.press("j")
        self.assertEqual(self.texts("#alerts p"), [])

    def test_keys_step_from_the_chosen_finding_and_back_returns(self) -> None:
        addresses = [f"#finding-{fingerprint}" for fingerprint in self.fingerprints(".")]
        self.report("check", ".", address=addresses[2])
        self.press("jj")
        self.assertEqual(self.address(), addresses[4])
        self.press("k")
        self.assertEqual(self.address(), addresses[3])
        self.driver.back()
        self.settle()
        self.assertEqual(self.each(CHOSEN, "e.hash"), [addresses[4]])

    def test_the_keyboard_alone_searches_and_keeps_its_place(self) -> None:
        self.report("check", ".")
        self.press("/village" + Keys.ENTER + Keys.DOWN)
        self.assertIn("duplicates", self.texts(":focus[aria-current]")[0])
        self.press(Keys.TAB + Keys.ENTER)
        self.assertIn("barrel-clear", self.texts(":focus[aria-current]")[0])

    def test_the_search_and_the_switches_narrow_the_list_the_counts_and_the_marks(self) -> None:
        self.report("check", ".")
        self.assertEqual(self.texts(".switches label")[:2], ["error 9", "warning 2"])
        self.assertEqual(self.texts(".count"), ["2", "1", "5", "2", "1"])
        self.click("label.error")
        self.assertEqual(self.texts(".entry b"), ["warning", "warning"])
        self.assertEqual(self.texts(".map summary a"), ["castle.tmx", "village.tmx"])
        self.assertEqual(self.each(".mark", "e.classList[1]"), ["warning"])
        self.click(".switches + .switches label")
        self.assertEqual((self.texts(".count"), self.texts("#shown")), (["1"], ["1 of 11"]))
        self.open()
        self.press("/CAVE coin")
        self.assertEqual(self.texts(".entry small"), ["cave.tmx:38", "cave.tmx:39"])

    def test_a_map_is_folded_and_undrawn_until_it_is_opened(self) -> None:
        for name in "ab":
            shutil.copy(self.folder / "cave.tmx", self.folder / f"{name}.tmx")
        self.report("check", ".")
        self.assertEqual(self.texts(".entry"), [])
        self.assertEqual(self.driver.execute_script("return document.querySelectorAll('figure').length"), 1)
        self.click(".map:has([data-picture='4']) .count")
        self.assertEqual((self.texts("figcaption b"), len(self.texts(".entry"))), (["village.tmx"], 3))
        self.click(CHOSEN)
        self.assertEqual(self.texts(".entry"), [])

    def test_each_map_of_a_world_has_its_own_name_and_view(self) -> None:
        shutil.copytree(ROOT / "tests" / "fixtures" / "baseline_1.0", self.folder, dirs_exist_ok=True)
        self.report("check", "--rules", "rules.json", "maps/land.world")
        self.assertEqual(self.texts(".map summary a"), ["maps/west.tmx", "maps/east.tmx"])
        west = self.boxes(".levels path")[0]
        self.click(".map + .map summary a")
        self.assertAlmostEqual(self.boxes(".levels path")[1].x, west.x, delta=1)

    def test_a_map_whose_findings_are_in_the_baseline_says_so(self) -> None:
        forgiven = self.fingerprints(".")[-1]
        self.collide("check", "--write-baseline", "known.json", "--allow-unmatched", "village.tmx", status=0)
        self.report("check", "--baseline", "known.json", ".", address=f"#finding-{forgiven}")
        self.assertEqual(self.texts(".quiet summary"), ["1 map whose findings are all in the baseline"])
        self.assertEqual(self.texts(".quiet li"), ["village.tmx 3 in the baseline"])
        self.assertIn("is in the baseline", self.texts("#alerts p")[0])

    def test_a_page_without_entries_offers_no_switches(self) -> None:
        self.report("check", "absent.tmx", status=2)
        self.assertEqual(self.texts("#filter summary"), [])

    def test_the_cap_is_for_each_rule_and_what_lies_past_it_is_not_called_gone(self) -> None:
        self.write_crowd(130)
        self.report("check", "crowd.txt", address=f"#finding-{self.fingerprints('crowd.txt')[-1]}")
        self.assertEqual((len(self.texts(".entry")), self.texts(".count")), (101, ["131"]))
        self.assertEqual(self.texts(".more"), ["error snapped 30 more, after the first 100 in this map"])
        self.assertIn("is still there", self.texts("#alerts p")[0])
        self.write_crowd(10200)
        self.report("check", "crowd.txt", address=f"#finding-{self.fingerprints('crowd.txt')[-1]}")
        self.assertIn("is among the 10100 that are not listed", self.texts("#alerts p")[0])

    def test_names_stay_text(self) -> None:
        name = "</noscript></script></title><img src=x onerror=alert(1)>\"'&amp;"
        item = json.dumps({"name": name, "layer": name, "x": 0, "y": 0, "w": 9, "h": 9})
        (self.folder / "<img>.json").write_text(f"{item}\n{item}\n")
        rule = {"name": name, "check": "duplicates", "select": "*", "help": name}
        (self.folder / ".collide.json").write_text(json.dumps({"rules": [rule]}))
        self.report("check", "<img>.json")
        self.press("j")
        for selector in (".entry span", ".entry i", ".callout", ".legend", ".switches + .switches"):
            self.assertIn(name, self.texts(selector)[0], selector)
        self.assertEqual(self.texts("figcaption b"), ["<img>.json"])
        self.assertEqual(self.driver.execute_script("return [document.images.length, document.scripts.length]"), [0, 1])

    def test_without_the_script_every_map_is_drawn_and_links_work(self) -> None:
        self.devtools("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.devtools, "Emulation.setScriptExecutionDisabled", value=False)
        self.report("check", ".", address=f"#finding-{self.fingerprints('.')[-1]}")
        self.assertEqual(self.texts("figcaption b"), ["castle.tmx", "cave.tmx", "village.tmx"])
        self.assertEqual((len(self.texts(".entry")), self.texts("button")), (11, []))
        self.assertTrue(self.boxes(":target .counterpart")[0].meets(self.boxes("main")[0]))
