"""Inputs that nest deeply, in each syntax that can."""

from __future__ import annotations

import json
from collections.abc import Callable

# Round the limit of 100, from which the elements about the nested ones take a few in XML; round
# JSON's limit of 1000, at two levels a step and at one; and far past both.
DEPTHS = [*range(94, 104), 108, 497, 498, 499, 500, 501, 999, 1000, 1001, 20_000]

SIZES = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}


def nest(before: str, core: str, after: str, depth: int) -> str:
    return before * depth + core + after * depth


def tmj(layers: str) -> str:
    head = json.dumps({"type": "map", "orientation": "orthogonal", **SIZES, "tilesets": []})
    return f'{head[:-1]},"layers":[{layers}]}}'


def tmj_objects(properties: str) -> str:
    return f'{{"type":"objectgroup","name":"o","objects":[{{"id":1,"x":1,"y":1,"properties":[{properties}]}}]}}'


def tmj_groups(depth: int) -> str:
    return tmj(nest('{"type":"group","name":"g","layers":[', tmj_objects(""), "]}", depth))


def tmj_class(depth: int) -> str:
    value = nest('{"m":', "1", "}", depth)
    return tmj(tmj_objects(f'{{"name":"p","type":"class","propertytype":"c","value":{value}}}'))


def tmj_list(depth: int) -> str:
    value = nest('[{"type":"list","value":', "[]", "}]", depth)
    return tmj(tmj_objects(f'{{"name":"p","type":"list","value":{value}}}'))


def tmx(layers: str) -> str:
    sizes = " ".join(f'{key}="{value}"' for key, value in SIZES.items())
    return f'<map orientation="orthogonal" {sizes}>{layers}</map>'


def tmx_objects(properties: str) -> str:
    return f'<objectgroup name="o"><object id="1" x="1" y="1"><properties>{properties}</properties></object></objectgroup>'


def tmx_groups(depth: int) -> str:
    return tmx(nest('<group name="g">', tmx_objects(""), "</group>", depth))


def tmx_class(depth: int) -> str:
    """Return class properties of about `depth` elements, as each takes two."""
    before = '<property name="p" type="class" propertytype="c"><properties>'
    return tmx(tmx_objects(nest(before, '<property name="m" value="1"/>', "</properties></property>", depth // 2)))


def tmx_list(depth: int) -> str:
    items = nest('<item type="list">', '<item value="1"/>', "</item>", depth)
    return tmx(tmx_objects(f'<property name="p" type="list">{items}</property>'))


def shape_groups(depth: int) -> str:
    return nest('{"type":"group","shapes":[', '"point:1,1"', "]}", depth)


def geojson_collections(depth: int) -> str:
    return nest('{"type":"GeometryCollection","geometries":[', '{"type":"Point","coordinates":[1,1]}', "]}", depth)


def wkt_collections(depth: int) -> str:
    return nest("GEOMETRYCOLLECTION(", "POINT(1 1)", ")", depth)


def arrays(depth: int) -> str:
    return nest("[", "1", "]", depth)


def scene_property(depth: int) -> str:
    return f'{{"shapes":[{{"x":1,"y":1,"p":{arrays(depth)}}}]}}'


def in_batch(shape: Callable[[int], str]) -> Callable[[int], str]:
    return lambda depth: f'{{"id":{arrays(depth)},"a":{shape(depth)},"b":"point:1,1"}}'


def rules(sets: dict[str, str]) -> str:
    return json.dumps({"sets": sets, "rules": [{"check": "count", "select": "@s0", "max": 0}]})


def sets_named_later(depth: int) -> str:
    return rules({f"s{i}": f"@s{i + 1}" for i in range(depth)} | {f"s{depth}": "layer=Walls"})


def sets_named_earlier(depth: int) -> str:
    return rules({f"s{depth}": "layer=Walls"} | {f"s{i}": f"@s{i + 1}" for i in reversed(range(depth))})


def sets_in_a_ring(depth: int) -> str:
    return rules({f"s{i}": f"@s{(i + 1) % depth}" for i in range(depth)})


def tscn(body: str, head: str = "") -> str:
    return f'[gd_scene format=3]\n{head}[node name="r" type="Marker2D"]\n{body}\n'


def tscn_value(before: str, after: str) -> Callable[[int], str]:
    return lambda depth: tscn(f"metadata/m = {nest(before, '1', after, depth)}")


def tscn_nodes(depth: int) -> str:
    paths = ["/".join("n" * level) or "." for level in range(min(2 * depth, 2000))]
    return tscn("".join(f'[node name="n" type="Marker2D" parent="{path}"]\n' for path in paths))


def tscn_instances(depth: int) -> str:
    child = '[node name="n" parent="." instance=ExtResource("1")]'
    scenes = [tscn(child, f'[ext_resource path="{level}.tscn" id="1"]\n') for level in range(min(depth, 120))]
    return scenes[0] + "".join(f"\n@@file {level}.tscn\n{text}" for level, text in enumerate([*scenes[1:], tscn("")]))


BRACKETS = [("[", "]"), ("{1:", "}"), ("Object(a,", ")"), ("Array[", "]([])"), ("SubResource(", ")")]
SHAPES = [shape_groups, geojson_collections, wkt_collections]
WRITERS: dict[str, list[Callable[[int], str]]] = {
    "maps": [tmj_groups, tmj_class, tmj_list, scene_property, *SHAPES],
    "tmx": [tmx_groups, tmx_class, tmx_list],
    "shapes": [*SHAPES, in_batch(shape_groups), in_batch(geojson_collections)],
    "godot": [tscn_nodes, tscn_instances, *(tscn_value(*pair) for pair in BRACKETS)],
    "json": [arrays, tmj_groups, tmj_class],
    "rules": [sets_named_later, sets_named_earlier, sets_in_a_ring],
}


def seeds(target: str) -> list[str]:
    return [write(depth) for write in WRITERS.get(target, []) for depth in DEPTHS]
