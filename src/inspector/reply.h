#pragma once

#include <tutti/diagnostic.h>

#include <functional>

namespace tutti::inspector {

enum class Status : int {
    Ok = 200,
    BadRequest = 400,
    NoToken = 401,
    Forbidden = 403,
    NotFound = 404,
    WrongMethod = 405,
    Conflict = 409,
    TooLarge = 413,
    TooMany = 429,
    Failed = 500,
    Unavailable = 503,
};

struct Reply {
    std::string body;
    std::string type = "application/json";
    Status status = Status::Ok;
};

/// Makes a reply from what has been copied out of the world. It runs on the request's own thread, beside the frames.
using Writer = std::function<Reply()>;

/// A request is refused with this status. For any other Error it is 400, or 409 for a Refusal.
class Rejection : public Error {
public:
    Rejection(Status status, const std::string& message, std::string choice = {})
        : Error(message), status(status), choice(std::move(choice)) {}

    Status status;
    std::string choice; ///< The key that would settle it.
};

} // namespace tutti::inspector
