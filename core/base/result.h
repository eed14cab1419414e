#pragma once

#include "core/base/error.h"

#include <utility>
#include <variant>

namespace Podhatch {

// The value of work that only succeeds or fails.
struct Done
{
};

template<typename T>
class [[nodiscard]] Result
{
public:
    Result(T value)
        : m_state(std::move(value))
    {
    }
    Result(Error error)
        : m_state(std::move(error))
    {
    }

    explicit operator bool() const { return std::holds_alternative<T>(m_state); }
    const Error &error() const { return std::get<Error>(m_state); }

    T &operator*() { return std::get<T>(m_state); }
    const T &operator*() const { return std::get<T>(m_state); }
    T *operator->() { return &std::get<T>(m_state); }
    const T *operator->() const { return &std::get<T>(m_state); }

private:
    std::variant<T, Error> m_state;
};

} // namespace Podhatch
