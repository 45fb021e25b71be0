// Link tutti::inspector for this.
#pragma once

#include <tutti/workspace.h>

#include <chrono>

namespace tutti {

struct InspectorOptions {
    /// On 127.0.0.1; 0 for any that is free. By default it is the first free one from 7420 on.
    std::optional<int> port;
};

/// Serves the web inspector for as long as it lives, and must not outlive what it shows. Requests are answered at the
/// start of each `step`, which runs no frame while the inspector has paused the world.
class Inspector {
public:
    /// These throw Error if the port is taken, or there is an inspector already.
    explicit Inspector(World& world, const InspectorOptions& options = {});
    explicit Inspector(Workspace& workspace, const InspectorOptions& options = {});
    ~Inspector();

    /// The page's address, with the token that it needs.
    const std::string& url() const;
    /// Optional, in place of sleeping between frames: answers requests as they come, and so takes nothing from a frame.
    void serve_until(std::chrono::steady_clock::time_point deadline);
    /// If values have been tuned in play, stops it and makes them edits. For a host that is about to close.
    void keep_tuned_values();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tutti
