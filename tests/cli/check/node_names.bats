#!/usr/bin/env bats
# What messages and legends call the nodes of a Godot scene.

load ../helpers

# crate NAME: a scene whose root is a body.
crate() {
    cat >"$1.tscn" <<'END'
[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="1"]
[node name="Root" type="StaticBody2D"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("1")
END
}

@test "an instance that is named after its scene is not named twice" {
    crate crate
    cat >level.tscn <<'END'
[gd_scene format=3]
[ext_resource type="PackedScene" path="crate.tscn" id="1"]
[node name="Level" type="Node2D"]
[node name="crate" parent="." instance=ExtResource("1")]
[node name="spare" parent="." instance=ExtResource("1")]
END
    run -1 collide check --never overlaps --against '*' level.tscn
    [[ ${lines[0]} == *'error: body crate at -10,-10 overlaps crate spare '* ]]
}

@test "a legend with many classes of node goes by class, and not by parent" {
    echo '[gd_scene format=3]' >level.tscn
    for i in {1..12}; do
        crate "crate$i"
        echo "[ext_resource type=\"PackedScene\" path=\"crate$i.tscn\" id=\"$i\"]" >>level.tscn
    done
    echo '[node name="Level" type="Node2D"]' >>level.tscn
    for i in {1..12}; do
        echo "[node name=\"Room$i\" type=\"Node2D\" parent=\".\"]"
        echo "[node name=\"Box\" parent=\"Room$i\" instance=ExtResource(\"$i\")]"
    done >>level.tscn
    run -0 collide draw level.tscn
    [[ $output == *'>crate12 (1)<'* && $output != *'>Room12 (1)<'* ]]
}
