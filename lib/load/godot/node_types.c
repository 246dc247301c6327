/* What the reader knows of the engine's classes, in Godot 4 and 3. */
#include <string.h>

#include "base/text.h"
#include "load/godot/reader.h"

/* Is the word among these, each of which has a space on either side? */
static bool is_listed(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

enum node_role node_role_of(const char *type)
{
    static const struct {
        const char *type;
        enum node_role role;
    } roles[] = {
        {"StaticBody2D", ROLE_STATIC_BODY},
        {"AnimatableBody2D", ROLE_STATIC_BODY},
        {"CharacterBody2D", ROLE_CHARACTER},
        {"KinematicBody2D", ROLE_CHARACTER},
        {"RigidBody2D", ROLE_RIGID_BODY},
        {"PhysicalBone2D", ROLE_RIGID_BODY},
        {"Area2D", ROLE_AREA},
        {"CollisionShape2D", ROLE_SHAPE},
        {"CollisionPolygon2D", ROLE_POLYGON},
        {"Marker2D", ROLE_MARKER},
        {"Position2D", ROLE_MARKER},
        {"TileMap", ROLE_TILE_MAP},
        {"TileMapLayer", ROLE_TILE_MAP_LAYER},
        {"PinJoint2D", ROLE_JOINT},
        {"GrooveJoint2D", ROLE_JOINT},
        {"DampedSpringJoint2D", ROLE_JOINT},
        {"SubViewport", ROLE_VIEWPORT},
        {"Viewport", ROLE_VIEWPORT},
        {"Window", ROLE_VIEWPORT},
    };
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (text_equal(type, roles[i].type)) {
            return roles[i].role;
        }
    }
    return ROLE_NONE;
}

enum node_family node_family_of(const char *type, enum node_family of_parent)
{
    static const char plain[] =
        " Node Timer Tween AnimationPlayer AnimationTree AnimationTreePlayer AudioStreamPlayer"
        " CanvasLayer ParallaxBackground HTTPRequest InstancePlaceholder MultiplayerSpawner"
        " MultiplayerSynchronizer NavigationAgent2D ResourcePreloader ShaderGlobalsOverride"
        " StatusIndicator WorldEnvironment SubViewport Viewport Window Spatial ";
    static const char flat[] = " TileMap TileMapLayer ParallaxLayer CanvasGroup CanvasModulate"
                               " BackBufferCopy TouchScreenButton Sprite AnimatedSprite YSort"
                               " NavigationPolygonInstance ";
    static const char *const control_endings[] = {
        "Control",   "Container",   "Button",           "Rect",   "Label", "Panel", "Bar",   "Box",
        "Edit",      "Slider",      "Progress",         "Dialog", "List",  "Tree",  "Popup", "Menu",
        "Separator", "VideoPlayer", "VideoStreamPlayer"};
    if (!text_equal(type, "NavigationAgent2D") && text_ends_with(type, "2D")) {
        return FAMILY_2D;
    }
    if (is_listed(type, plain) || text_ends_with(type, "3D")) {
        return FAMILY_PLAIN;
    }
    if (is_listed(type, flat)) {
        return FAMILY_2D;
    }
    for (size_t i = 0; i < COUNT_OF(control_endings); i++) {
        if (text_ends_with(type, control_endings[i])) {
            return FAMILY_CONTROL;
        }
    }
    return of_parent;
}

bool node_has_built_in(const struct node *node, const char *key)
{
    static const char of_all[] =
        " script editor_description unique_name_in_owner process_mode process_priority pause_mode"
        " process_physics_priority process_thread_group physics_interpolation_mode"
        " auto_translate_mode visible modulate self_modulate show_behind_parent top_level"
        " clip_children light_mask visibility_layer z_index z_as_relative y_sort_enabled"
        " texture_filter texture_repeat material use_parent_material position rotation"
        " rotation_degrees scale skew transform collision_layer collision_mask collision_priority"
        " disable_mode input_pickable physics_material_override ";
    static const struct {
        const char *types, *keys;
    } of_types[] = {
        {" StaticBody2D AnimatableBody2D ",
         " constant_linear_velocity constant_angular_velocity sync_to_physics "},
        {" CharacterBody2D ",
         " motion_mode up_direction velocity slide_on_ceiling max_slides wall_min_slide_angle"
         " floor_stop_on_slope floor_constant_speed floor_block_on_wall floor_max_angle"
         " floor_snap_length platform_on_leave platform_floor_layers platform_wall_layers"
         " safe_margin "},
        {" KinematicBody2D ", " moving_platform_apply_velocity_on_leave "},
        {" RigidBody2D PhysicalBone2D ",
         " mode mass inertia gravity_scale center_of_mass_mode center_of_mass sleeping can_sleep"
         " lock_rotation freeze freeze_mode custom_integrator continuous_cd contact_monitor"
         " max_contacts_reported contacts_reported linear_velocity linear_damp_mode linear_damp"
         " angular_velocity angular_damp_mode angular_damp constant_force constant_torque"
         " applied_force applied_torque "},
        {" Area2D ",
         " monitoring monitorable priority space_override gravity_space_override gravity_point"
         " gravity_point_unit_distance gravity_point_center gravity_distance_scale gravity_vec"
         " gravity_direction gravity linear_damp_space_override linear_damp"
         " angular_damp_space_override angular_damp audio_bus_override audio_bus_name "},
        {" Marker2D Position2D ", " gizmo_extents "},
        {" Sprite2D Sprite AnimatedSprite2D AnimatedSprite ",
         " texture centered offset flip_h flip_v hframes vframes frame frame_progress frames"
         " region_enabled region_rect sprite_frames animation autoplay playing speed_scale "},
        {" TileMap TileMapLayer ",
         " tile_set tile_map_data tile_data format enabled collision_enabled use_kinematic_bodies"
         " collision_animatable collision_visibility_mode navigation_enabled occlusion_enabled"
         " navigation_visibility_mode rendering_quadrant_size physics_quadrant_size y_sort_origin"
         " x_draw_order_reversed mode cell_size cell_quadrant_size cell_custom_transform"
         " cell_half_offset cell_tile_origin cell_y_sort cell_clip_uv show_collision"
         " compatibility_mode centered_textures collision_use_parent collision_use_kinematic"
         " collision_friction collision_bounce bake_navigation occluder_light_mask "},
    };
    for (size_t i = 0; i < COUNT_OF(of_types); i++) {
        if (is_listed(node->type, of_types[i].types) && is_listed(key, of_types[i].keys)) {
            return true;
        }
    }
    return strchr(key, '/') || is_listed(key, of_all);
}
