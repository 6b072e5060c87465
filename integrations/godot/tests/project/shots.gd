extends Node2D
## Runs the functions named after `--`, the first of which is the folder for their pictures.
## `tests/it.rs` judges those, and what is printed.

const TIME := 1.013

var folder: String


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	folder = arguments[0]
	for test in arguments.slice(1):
		await call(test)
		clear()
	get_tree().quit()


func clear() -> void:
	for child in get_children():
		child.free()


func play(file: String) -> CrankieBackdrop:
	var backdrop := CrankieBackdrop.new()
	backdrop.scene = "res://art/" + file
	backdrop.playing = false
	backdrop.seek(TIME)
	add_child(backdrop)
	return backdrop


func write(file: String, text: String) -> void:
	FileAccess.open("res://art/" + file, FileAccess.WRITE).store_string(text)


## Saves the very next frame, so that a backdrop which lags a frame shows.
func shoot(picture: String) -> void:
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open(folder.path_join(picture), FileAccess.WRITE).store_buffer(image.get_data())
	await get_tree().process_frame


func host_scenes() -> void:
	for scene in JSON.parse_string(FileAccess.get_file_as_string("res://art/index.json")):
		var backdrop := play(scene.file)
		backdrop.seek(scene.time)
		backdrop.set_camera(Vector2(scene.camera[0], scene.camera[1]))
		backdrop.set_zoom(scene.zoom)
		await shoot(scene.name)
		clear()


func cameras() -> void:
	var backdrop := play("parallax.json")
	var camera := Camera2D.new()
	camera.ignore_rotation = false
	camera.position = Vector2(240 + 50.5, 135 - 10)
	add_child(camera)
	await shoot("moved")
	camera.zoom = Vector2(2, 2)
	camera.rotation_degrees = 20
	await shoot("turned")
	print("point ", backdrop.scene_to_global(Vector2(100, 200)).round())
	camera.zoom = Vector2.ONE
	camera.rotation_degrees = 0
	camera.position = Vector2(120 + 10, 67.5)
	get_window().content_scale_size = Vector2i(240, 135)
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	await shoot("stretched")
	backdrop.unit_size = 1
	await shoot("unit_size")
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	get_window().content_scale_size = Vector2i.ZERO


func parts() -> void:
	play("parallax.json")
	var bar := ColorRect.new()
	bar.color = Color.RED
	bar.size = Vector2(480, 270)
	add_child(bar)
	var sprite := CrankieSprite.new()
	sprite.sprite = "blink"
	sprite.frame = 1
	sprite.position = Vector2(99.5, 150)
	add_child(sprite)
	var front := CrankieLayers.new()
	front.first_layer = "near"
	add_child(front)
	await shoot("parts")


func blending() -> void:
	var backdrop := play("lights.toml")
	await shoot("lights")
	backdrop.scene = "res://art/white.toml"
	backdrop.modulate = Color(1, 0.5, 0, 0.5)
	await shoot("modulated")


func control() -> void:
	var backdrop := play("tracks.json")
	var tween := create_tween()
	tween.tween_property(backdrop, "params/storm", 0.25, 1)
	tween.custom_step(2)
	await shoot("tweened")
	var saved := PackedScene.new()
	saved.pack(backdrop)
	var copy := saved.instantiate()
	print("saved ", copy.get("params/storm"))
	copy.free()
	backdrop.set("params/storm", null)
	saved.pack(backdrop)
	print("restored ", backdrop.get_param("storm"), " ", "params/storm" in saved._bundled.names)

	backdrop.playing = true
	for paused in [true, false]:
		get_tree().paused = paused
		var before := backdrop.get_time()
		for frame in 3:
			await get_tree().process_frame
		print("paused ", paused, " moves ", backdrop.get_time() > before)

	print("refused ", not backdrop.set_param("strom", 1))
	print("refused ", not backdrop.fade_to("res://art/broken.toml", 1))


func texture_bytes() -> int:
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)


func preloading() -> void:
	var backdrop := play("white.toml")
	await shoot("before_preload")
	var before := texture_bytes()
	backdrop.preload_scene("res://art/parallax.json")
	while not backdrop.is_preloaded():
		await get_tree().process_frame
	var preloaded := texture_bytes()
	await shoot("while_preloaded")
	backdrop.scene = "res://art/parallax.json"
	backdrop.seek(TIME)
	await shoot("preloaded")
	print("textures made ahead ", preloaded > before, ", at the cut ", texture_bytes() > preloaded)


func reloading() -> void:
	write("edited.toml", "params.version = 1")
	var backdrop := play("edited.toml")
	write("edited.toml", "params.version = 2")
	while backdrop.get_param("version") != 2:
		await get_tree().process_frame
	print("reloaded at ", backdrop.get_time())
