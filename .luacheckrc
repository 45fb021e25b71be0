stds.tutti = {
    read_globals = {
        "vec2", "vec3", "vec4", "quat", "color3", "color4", "Time", "toast", "tracy", "warn", "utf8",
        "Node", "Node3D", "Asset", "Texture", "Mesh", "Prefab", "Script", "Data", "Sound",
        "Physics", "RigidBody", "StaticBody", "Area",
    },
}

std = "lua54+tutti"
max_line_length = 120
self = false -- A lifecycle function is a method whether or not it uses `self`.

-- An unused `...` keeps a function from starting a trace; see compiler.lua.
files["src"] = { std = "luajit", ignore = { "212/%.%.%." } }
files["tests/source_pass/runtime.lua"] = { std = "luajit", globals = { "vec3", "new_node", "noted" } }
