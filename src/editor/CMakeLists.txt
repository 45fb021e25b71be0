tutti_layer(editor
    SOURCES baseline.cpp cast.cpp editor.cpp editor_files.cpp open_scene.cpp outline.cpp properties.cpp
            restructuring.cpp scene_text.cpp stage.cpp toml_patch.cpp
    USES tutti_frame
    PRIVATE tomlplusplus::tomlplusplus)
