extends SceneTree
## Times frames beside Parallax2D with sprites, in turns. In a project that has the add-on:
##
##     godot --disable-vsync --resolution 1920x1080 --script parallax.gd -- /path/to/SCENE.toml...
##
## It takes scenes of 1920×1080 whose layers are images that repeat along x.

const ROUNDS := 3
const FRAMES := 4


func _initialize() -> void:
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	for path in OS.get_cmdline_user_args():
		var ours := CrankieBackdrop.new()
		ours.scene = path
		var ways: Array[Node2D] = [ours, usual(path)]
		var times: Array[Array] = [[], []]
		for way in ways:
			root.add_child(way)
		for turn in 2 * ROUNDS:
			ways[turn % 2].show()
			ways[1 - turn % 2].hide()
			await frame()
			for _each in FRAMES:
				times[turn % 2].append(await frame())
		var medians := times.map(median)
		print("%s: crankie %.1f ms, Parallax2D %.1f ms" % [path.get_file(), medians[0], medians[1]])
		for way in ways:
			way.free()
	quit()


func usual(path: String) -> Node2D:
	var layers := Node2D.new()
	for table in FileAccess.get_file_as_string(path).split("[[layer]]").slice(1):
		# These lines of TOML are also Godot's own syntax.
		var keys := ConfigFile.new()
		keys.parse(table)
		var file := path.get_base_dir().path_join(keys.get_value("", "image"))
		var sprite := Sprite2D.new()
		sprite.texture = ImageTexture.create_from_image(Image.load_from_file(file))
		sprite.centered = false
		sprite.scale *= keys.get_value("", "scale", 1.0)
		sprite.position.y = keys.get_value("", "offset", [0, 0])[1]
		var layer := Parallax2D.new()
		layer.repeat_size.x = sprite.texture.get_width() * sprite.scale.x
		layer.repeat_times = ceili(1920.0 / layer.repeat_size.x)
		layer.autoscroll.x = keys.get_value("", "velocity")[0]
		layer.add_child(sprite)
		layers.add_child(layer)
	return layers


## The milliseconds to the end of the next frame.
func frame() -> float:
	var start := Time.get_ticks_usec()
	await RenderingServer.frame_post_draw
	return (Time.get_ticks_usec() - start) / 1000.0


func median(times: Array) -> float:
	times.sort()
	return times[times.size() >> 1]
