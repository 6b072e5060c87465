extends Node2D
## The left and right keys fly the biplane, and Space brings speed and haze.

@onready var backdrop: CrankieBackdrop = $Backdrop
@onready var player: Node2D = $Player
@onready var barrel: Node2D = $Barrel


func _process(delta: float) -> void:
	player.position.x += 300.0 * delta * Input.get_axis("ui_left", "ui_right")
	barrel.global_position = backdrop.scene_to_global(Vector2(700, 300), "ground")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		create_tween().tween_property(backdrop, "speed_scale", 4.0, 2.0)
		backdrop.set_layer_haze("hills", Color(0.7, 0.8, 0.9, 0.5), 2.0)
	elif event.is_action_released("ui_accept"):
		create_tween().tween_property(backdrop, "speed_scale", 1.0, 2.0)
		backdrop.set_layer_haze("hills", null, 2.0)
