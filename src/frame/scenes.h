#pragma once

#include "frame/builder.h"
#include "frame/changes.h"
#include "scene/blueprints.h"

namespace tutti {

/// Brings nodes into a world: its globals, its scene, and whatever is created later. It needs the world to itself.
class Scenes {
public:
    struct Parts {
        const Project& project;
        Tree& tree;
        Journal& journal;
        ScriptLanguage& language;
        ScriptLibrary& scripts;
        Blueprints& blueprints;
        Builder& builder;
        Lifecycle& lifecycle;
        Changes& changes;
        Tags& tags;
        Poses& poses;
    };
    explicit Scenes(const Parts& parts) : parts_(parts) {}

    /// Builds and starts the global nodes and a scene; by default the main one. Throws LoadError.
    /// Returns the scene's nodes in the order of its blueprint, as `replace` does.
    std::vector<NodeId> load(const std::string& scene, Builder::Outside outside);
    /// Puts another scene in place of the present one, which stays if this throws. Not from within a call.
    std::vector<NodeId> replace(const std::string& file, const Table& values, Builder::Outside outside);
    /// Logs every problem in the project's files, and starts nothing.
    void check();
    Slot create(Slot parent, std::string_view what, const Table& values);

    /// Throws Error if the file is wrong. Of several requests in a frame, the last is met.
    void request_change(std::string_view scene, Table values);
    /// Not from within a call.
    void change_if_requested();

private:
    const Blueprint& named_in_settings(const std::string& path, int line);
    std::vector<Builder::Draft> construct_globals();
    /// Takes a draft as far as its scripts, or leaves nothing of it and throws.
    Builder::Draft prepare(const Blueprint& blueprint, Slot parent, const Table& values, Builder::Outside outside);
    std::vector<NodeId> start_scene(const Builder::Draft& level, std::span<const Builder::Draft> globals);
    std::vector<NodeId> attach(const Builder::Draft& draft, bool is_scene);
    void start_in_stages(std::span<const NodeId> nodes);
    /// Prefabs too. Reports each other TOML file that is broken.
    std::vector<std::string> list_scenes();
    void check_file(const std::string& file, Builder::Draft& draft);

    struct Request {
        std::string file;
        Table values;
    };

    Parts parts_;
    std::optional<Request> request_;
};

} // namespace tutti
