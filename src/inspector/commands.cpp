// In the editor a command goes to the Editor. Otherwise it acts on the running world, as a host could.
#include "routes.h"
#include "scene/transform.h"

#include <fmt/format.h>

namespace tutti::inspector {
namespace {

Node& node_in(Session& session, const Arguments& arguments, const char* key = "node") {
    const Stage stage = session.stage();
    return *stage.world.tree[arguments.node(stage, key)].object;
}

Editor& editor_of(const Session& session) {
    if (!session.editor) throw Refusal("this is a running game, with no file to edit; use `tutti edit` for that");
    return *session.editor;
}

Handhold property_in(Session& session, const Arguments& arguments) {
    const Stage stage = session.stage();
    const Slot node = arguments.node(stage);
    Property property{arguments.text("path")};
    const std::optional<std::uint64_t> index = arguments.count("script");
    if (!index) return find_property(stage.world, node, property.path);

    const std::vector<ListedScript> scripts = listed_scripts(stage, node);
    if (*index >= scripts.size())
        throw Error(fmt::format("{} has no script {}; they count from 0", stage.world.tree.path(node), *index));
    property.script = scripts[*index].path;
    property.repeat = scripts[*index].repeat;
    return find_property(stage.world, node, property);
}

/// Sets a value in a world that runs, and remembers it if the scene's file could hold it.
void tune(Session& session, const Handhold& hold, const Value& value) {
    const Stage stage = session.stage();
    write(stage.world, hold, value);
    try {
        Tuning tuning = stage.tuning_of(hold, value);
        std::erase_if(session.tuned,
                      [&](const Tuning& old) { return old.node == tuning.node && old.property == tuning.property; });
        session.tuned.push_back(std::move(tuning));
    } catch (const Refusal&) {
        // It lasts as long as this world.
    }
}

void assign(Session& session, const Arguments& arguments, const Handhold& hold, const Value& value) {
    const Editor::SetOptions options{arguments.flag("all"), arguments.text_or_none("gesture")};
    if (session.is_editing()) return session.editor->set(hold, value, options);
    if (options.for_all_copies) throw Refusal("only the editor can set a value for all copies");
    tune(session, hold, checked(session.stage().world, hold, value));
}

void set(Session& session, const Arguments& arguments) {
    const Handhold hold = property_in(session, arguments);
    assign(session, arguments, hold, arguments.value(session.stage(), "value", hold.type, hold.property.path));
}

void reset(Session& session, const Arguments& arguments) {
    const Handhold hold = property_in(session, arguments);
    if (session.is_editing()) return session.editor->reset(hold);
    tune(session, hold, session.stage().inherited(hold, session.defaults));
}

void place(Session& session, const Arguments& arguments) {
    const Stage stage = session.stage();
    const Tree& tree = stage.world.tree;
    const Slot node = arguments.node(stage);
    if (!tree[node].is_spatial) throw Error(fmt::format("{} is not a Node3D", tree.path(node)));
    const Transform wanted{arguments.value(stage, "position", {Kind::Vec3}, "position").as<Vec3>()};
    assign(session, arguments, find_property(stage.world, node, Property{"position"}),
           world_transform(tree, tree[node].parent).localize(wanted).position);
}

Ticket add(Session& session, const Arguments& arguments) {
    Node& parent = node_in(session, arguments, "parent");
    if (arguments.has("type") == arguments.has("prefab")) throw Error("add takes either \"type\" or \"prefab\"");
    const std::string what = arguments.has("type") ? parent.world().types().get(arguments.text("type"), Kind::Node).name
                                                   : "res://" + ProjectFiles::normalize(arguments.text("prefab"));
    const std::string name = arguments.text_or_none("name");
    const Node& added = session.is_editing() ? session.editor->add(parent, what, name)
                        : name.empty()       ? parent.create(what)
                                             : parent.create(what, {.entries{{"name", name}}});
    return session.stage().cast.ticket_of(added.id());
}

void remove(Session& session, const Arguments& arguments) {
    Node& node = node_in(session, arguments);
    if (session.is_editing()) return session.editor->remove(node);
    if (!node.parent()) throw Refusal("the root cannot be removed");
    node.remove();
}

void rename(Session& session, const Arguments& arguments) {
    Node& node = node_in(session, arguments);
    const std::string name = arguments.text("name");
    require_node_name(name);
    if (session.is_editing()) return session.editor->rename(node, name);
    session.stage().world.tree.rename(node.id().slot, name);
}

void move(Session& session, const Arguments& arguments) {
    Node& node = node_in(session, arguments);
    Node& parent = node_in(session, arguments, "parent");
    if (session.is_editing()) return session.editor->move(node, parent);
    node.set_parent(parent);
}

void set_scripts(Session& session, const Arguments& arguments) {
    if (!session.is_editing()) throw Refusal("a node's scripts can be changed only in the editor");
    session.editor->set_scripts(node_in(session, arguments), arguments.texts("scripts"));
}

void undo(Session& session, const Arguments&) { editor_of(session).undo(); }
void redo(Session& session, const Arguments&) { editor_of(session).redo(); }

void save(Session& session, const Arguments& arguments) {
    try {
        editor_of(session).save(arguments.flag("overwrite"));
    } catch (const Refusal& refusal) {
        throw Rejection(Status::Conflict, refusal.what(), session.editor ? "overwrite" : "");
    }
}

void open(Session& session, const Arguments& arguments) {
    Editor& editor = editor_of(session);
    const std::string scene = arguments.has("scene") ? arguments.text("scene") : editor.file();
    if (!arguments.flag("discard") && editor.has_unsaved_edits() && session.is_editing())
        throw Rejection(Status::Conflict, fmt::format("{} has unsaved edits", editor.file()), "discard");
    editor.open(scene);
}

void play(Session& session, const Arguments&) {
    if (session.editor) session.editor->play();
    session.stage();
    session.pause(false);
}

void pause(Session& session, const Arguments&) {
    if (session.is_editing()) throw Refusal("nothing is playing");
    session.pause(true);
}

void stop(Session& session, const Arguments& arguments) {
    editor_of(session);
    if (!session.tuned.empty() && !arguments.has("keep"))
        throw Rejection(Status::Conflict, "values were tuned in play; say whether the scene is to keep them", "keep");
    session.stop(arguments.flag("keep"));
}

Json conclude(Session& session) {
    session.stage().world.settle();
    ++session.commands;
    return status_of(session);
}

template <void (*Command)(Session&, const Arguments&)>
Writer obey(Request& request) {
    request.session.stage().world.settle();
    Command(request.session, request.arguments);
    return writer_of(conclude(request.session));
}

Writer obey_add(Request& request) {
    request.session.stage().world.settle();
    const Ticket added = add(request.session, request.arguments);
    Json status = conclude(request.session);
    status["id"] = added;
    return writer_of(std::move(status));
}

/// It is answered once the frame has run.
Writer obey_step(Request& request) {
    Session& session = request.session;
    if (!request.first_tried_at) {
        play(session, request.arguments);
        session.pause(true);
        session.allow_frame();
        request.first_tried_at = session.frames;
    }
    return session.frames == request.first_tried_at ? Writer() : writer_of(conclude(session));
}

} // namespace

std::span<const Route> commands() {
    static const std::array routes{
        Route{"set", {"node", "path", "value", "script", "all", "gesture"}, obey<set>},
        Route{"reset", {"node", "path", "script"}, obey<reset>},
        Route{"place", {"node", "position", "gesture"}, obey<place>},
        Route{"add", {"parent", "type", "prefab", "name"}, obey_add},
        Route{"remove", {"node"}, obey<remove>},
        Route{"rename", {"node", "name"}, obey<rename>},
        Route{"move", {"node", "parent"}, obey<move>},
        Route{"scripts", {"node", "scripts"}, obey<set_scripts>},
        Route{"undo", {}, obey<undo>},
        Route{"redo", {}, obey<redo>},
        Route{"save", {"overwrite"}, obey<save>},
        Route{"open", {"scene", "discard"}, obey<open>},
        Route{"play", {}, obey<play>},
        Route{"pause", {}, obey<pause>},
        Route{"step", {}, obey_step},
        Route{"stop", {"keep"}, obey<stop>},
    };
    return routes;
}

} // namespace tutti::inspector
