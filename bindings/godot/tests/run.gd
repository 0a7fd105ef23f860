extends SceneTree
## Runs every method of the test suites whose name starts with [code]test_[/code].
##
## [code]run-demo.sh --headless --fixed-fps 60 --script tests/run.gd[/code]

const Suite := preload("suite.gd")
const SUITE_SCRIPTS: Array[GDScript] = [
	preload("test_bake.gd"), preload("test_character.gd"), preload("test_rollback.gd"), preload("test_values.gd")
]


func _initialize() -> void:
	await process_frame
	var test_count := 0
	var failure_count := 0
	for suite_script in SUITE_SCRIPTS:
		for method in suite_script.get_script_method_list():
			if method.name.begins_with("test_"):
				var suite: Suite = suite_script.new()
				root.add_child(suite)
				await suite.call(method.name)
				var failures := suite.finish()
				for failure in failures:
					printerr("FAILED %s: %s" % [method.name, failure])
				test_count += 1
				failure_count += failures.size()
				suite.free()
	print("%d tests, %d failures" % [test_count, failure_count])
	quit(0 if failure_count == 0 and test_count > 0 else 1)
