# Apart from tutti::tutti, so that a game which ships without it carries no web server.
add_library(tutti_inspector STATIC api.cpp arguments.cpp commands.cpp errands.cpp http_server.cpp inspector.cpp
                                   node_report.cpp poses.cpp questions.cpp session.cpp tree_feed.cpp)
add_library(tutti::inspector ALIAS tutti_inspector)
tutti_configure(tutti_inspector)
target_link_libraries(tutti_inspector PUBLIC tutti::tutti
                      PRIVATE tutti_editor tutti_page nlohmann_json::nlohmann_json PkgConfig::httplib PkgConfig::crypto)
