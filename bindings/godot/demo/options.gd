extends RefCounted
## The arguments that follow [code]--[/code] on the command line.

const USAGE := "options: [--bot SEED] [--ticks N] [--record FILE] [--connect ADDRESS]"

## The seed of the bot that replaces the keyboard, or -1.
var bot_seed := -1
## The length of the match, or -1 for no limit.
var tick_count := -1
var replay_path := ""
var server_address := ""


## Returns an error message, or an empty string.
func parse(arguments: PackedStringArray) -> String:
	for index in range(0, arguments.size(), 2):
		var option := arguments[index]
		if option not in ["--bot", "--ticks", "--record", "--connect"]:
			return "unknown option %s" % option
		if index + 1 == arguments.size():
			return "%s needs a value" % option
		var value := arguments[index + 1]
		if option in ["--bot", "--ticks"] and (not value.is_valid_int() or value.to_int() < 0):
			return "%s is %s: expected an integer from 0" % [option, value]
		match option:
			"--bot":
				bot_seed = value.to_int()
			"--ticks":
				tick_count = value.to_int()
			"--record":
				replay_path = value if value.is_absolute_path() else OS.get_environment("PWD").path_join(value)
			"--connect":
				server_address = value
	return ""
