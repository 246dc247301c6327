"""The pictures of the page: marks, labels, zoom and pan, a phone, the themes, and changes."""

import json
import shutil

from browser import PHONE, ROOT, Box, PageTest, Screen
from selenium.webdriver.common.keys import Keys


def walls(*rows: str) -> object:
    return {"type": "grid", "layer": "Walls", "cell": [8, 8], "cells": rows}


class PictureTest(PageTest):
    def open_cave(self) -> Box:
        self.report("check", "--rules", str(ROOT / "examples" / "rules.json"), str(ROOT / "examples" / "levels"))
        return self.map_box()

    def write(self, name: str, *shapes: object) -> None:
        (self.folder / name).write_text(json.dumps({"shapes": shapes}))

    def open_twins(self) -> None:
        """The second pair of twins covers the first, and a third lies apart."""
        rects = ["rect:4,4,8,8", "rect:0,0,16,16", "rect:40,0,16,16"]
        (self.folder / "twins.txt").write_text("".join(f"{rect}\n{rect}\n" for rect in rects))
        self.report("check", "twins.txt", status=0)

    def assert_near(self, got: tuple[float, ...], want: tuple[float, ...]) -> None:
        self.assertTrue(all(abs(a - b) < 2 for a, b in zip(got, want, strict=True)), f"{got} is not {want}")

    def test_the_chosen_finding_lies_on_top_with_its_items_told_apart(self) -> None:
        self.open_twins()
        self.press("j")
        address, centre = self.address(), self.boxes(".chosen")[0].centre
        self.drag(centre, centre)
        self.assertEqual(self.address(), address)
        self.assertLess(float(self.style(".marks", "opacity")), 0.5)
        self.assertEqual(self.texts(".callout"), ["rect 1", "rect 2"])
        self.assertFalse(Box.meets(*self.boxes(".callout")))
        for role in (".subject", ".counterpart"):
            self.assertEqual(self.style(f".callout{role}", "color"), self.style(f".chosen {role}", "stroke"))
            self.assertEqual(self.style(f".legend {role}", "stroke"), self.style(f".chosen {role}", "stroke"))
        self.assertNotEqual(self.style(".chosen .subject", "stroke"), self.style(".chosen .counterpart", "stroke"))

    def test_a_click_on_a_mark_chooses_it_and_a_drag_pans(self) -> None:
        self.open_twins()
        x, y = self.boxes(".mark")[2].centre
        self.drag((x, y), (x - 70, y + 30))
        self.assertEqual(self.address(), "")
        self.assert_near(self.boxes(".mark")[2].centre, (x - 70, y + 30))
        self.drag((x - 70, y + 30), (x - 70, y + 30))
        self.assertEqual(self.texts(".callout"), ["rect 5", "rect 6"])

    def test_the_wheel_the_buttons_and_the_keys_move_the_view(self) -> None:
        whole = self.open_cave()
        self.mouse("mouseWheel", (round(whole.x), round(whole.y)), deltaX=0, deltaY=-347)
        self.settle()
        self.assert_near(self.map_box(), (whole.x, whole.y, 2 * whole.width, 2 * whole.height))
        self.click("[name=whole]")
        self.assert_near(self.map_box(), whole)
        self.click("[name=in]")
        self.assert_near((self.map_box().width,), (1.6 * whole.width,))
        self.press("-" + Keys.LEFT + Keys.DOWN)
        self.assert_near(self.map_box(), whole._replace(x=whole.x + 60, y=whole.y - 60))
        self.press("0")
        self.assert_near(self.map_box(), whole)
        self.press("-" * 8)
        self.assert_near((self.map_box().width,), (whole.width / 4,))

    def test_labels_keep_their_size(self) -> None:
        self.open_cave()
        height = self.boxes(".labels text")[0].height
        self.use_screen(Screen(720, 520, False))
        self.settle()
        self.assert_near((self.boxes(".labels text")[0].height,), (height,))
        self.press("++")
        self.assert_near((self.boxes(".labels text")[0].height,), (height,))

    def test_a_phone_pinches_pans_and_taps_and_its_legend_is_folded(self) -> None:
        self.use_screen(PHONE)
        whole = self.open_cave()
        stage = self.boxes(".stage")[0]
        self.assertEqual(stage.width, PHONE.width)
        self.assertGreater(stage.height, 0.4 * PHONE.height)
        self.assertEqual(self.texts(".legend span"), [])
        x, y = whole.centre
        self.touch([(x - 30, y), (x + 30, y)], [(x - 45, y), (x + 45, y)], [(x - 60, y), (x + 60, y)])
        self.assert_near((*self.map_box().centre, self.map_box().width), (x, y, 2 * whole.width))
        self.touch([(x, y)], [(x - 20, y)], [(x - 40, y + 20)])
        self.assert_near(self.map_box().centre, (x - 40, y + 20))
        self.assertEqual(self.address(), "")
        self.touch([self.boxes(".mark .subject")[1].centre])
        self.assertIn("coin 6", self.texts("[aria-current]")[0])
        self.touch([self.boxes(".legend summary")[0].centre])
        self.assertEqual(self.texts(".legend span")[:2], ["error", "what it ran into"])

    def test_the_theme_follows_the_system_and_the_button(self) -> None:
        self.open_cave()
        parts = [("body", "color"), (".levels", "fill"), (".cells", "fill"), (".objects g", "stroke")]
        light = [self.style(*part) for part in parts]
        self.prefer("dark")
        self.open()
        for part, color in zip(parts, light):
            self.assertNotEqual(self.style(*part), color, part)
        self.click("#theme")
        self.assertEqual([self.style(*part) for part in parts], light)

    def test_a_link_finding_shows_both_ends_though_only_one_map_was_checked(self) -> None:
        shutil.copytree(ROOT / "examples" / "game", self.folder, dirs_exist_ok=True)
        rule = {"check": "link", "select": "class=teleport", "map": "village.tmx", "at": "-5000,8"}
        (self.folder / ".collide.json").write_text(json.dumps({"rules": [rule]}))
        for operands in (["cave.tmx", "village.tmx"], ["cave.tmx"]):
            self.report("check", *operands)
            self.press("j")
            self.open(self.address().replace("finding", "related"))
            self.assertEqual(self.texts("figcaption b"), ["cave.tmx", "village.tmx"])
            self.assertRegex(" | ".join(self.texts(".callout")), r"^teleport .* \| lands here$")
            self.assertTrue(self.boxes(".levels")[1].meets(self.boxes(".stage")[1]))
            self.click("summary a")
            self.assertEqual(self.texts("figcaption b"), ["cave.tmx"])

    def test_a_change_shows_both_versions(self) -> None:
        self.write("old.json", {"id": 1, "x": 0, "y": 20, "w": 8, "h": 8}, walls("#...", "#..#"))
        self.write("new.json", {"id": 1, "x": 16, "y": 20, "w": 8, "h": 8}, walls("###.", "##.."))
        self.report("diff", "old.json", "new.json")
        self.assertEqual(self.texts(".entry b"), ["moved", "added", "removed"])
        self.press("j")
        self.assertEqual(self.texts(".callout"), ["new: rect 1", "old: rect 1"])
        self.assertIn("how far it moved", self.texts(".legend span"))
        (new,), (old,) = self.boxes(".chosen .subject"), self.boxes(".chosen .counterpart")
        self.assert_near(new, old._replace(x=old.x + 2 * old.width))
        self.press("j")
        self.assertEqual(self.each(".chosen .subject path", "e.getAttribute('d').match(/[hvz]/g).length"), [6])
        self.press("j")
        self.assertEqual(self.texts(".callout"), ["old"])
        self.write("new.json", walls("#...", "#..#"))
        self.report("diff", "old.json", "new.json", address=self.address())
        self.assertIn("The change that this link names is gone", self.texts("#alerts p")[0])

    def test_the_old_version_moves_with_its_level(self) -> None:
        shutil.copytree(ROOT / "tests" / "fixtures" / "baseline_1.0" / "maps", self.folder / "old")
        shutil.copytree(self.folder / "old", self.folder / "new")
        for name, before, after in (("land.world", '"x": 96', '"x": 200'), ("east.tmx", "<object ", '<object name="b" ')):
            path = self.folder / "new" / name
            path.write_text(path.read_text().replace(before, after, 1))
        self.report("diff", "old/land.world", "new/land.world")
        self.click(".entry.relabelled a")
        self.assert_near(self.boxes(".chosen .subject")[0], self.boxes(".chosen .counterpart")[0])
