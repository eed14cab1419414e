#pragma once

#include "core/kinds/pod.h"

#include <QDateTime>

namespace Podhatch {

// What Podhatch remembers of a lasting shell, so that it can offer it again. It never holds the command, or any input
// or output. docs/settings.md has the format.
struct ShellRecord
{
    static constexpr int formatVersion = 1;

    static bool isName(const QString &text); // For a session.
    static Result<ShellRecord> fromJson(const QJsonValue &json);
    QJsonObject toJson() const;

    // When the agent ends it at the latest, if nobody attaches. Null while a terminal has it.
    QDateTime expiry() const { return left.addSecs(keep.count()); }

    QByteArray id; // 16 hexadecimal digits.
    QString name;  // The id, unless the user has named it.
    ContextId context;
    ContainerRef container;
    QString host; // The container that it runs in, which may be a debug container.
    std::chrono::seconds keep{};
    QString podUid = {}; // These two are empty if the role may not read the pod.
    QString instance = {};
    QDateTime started = {};
    QDateTime left = {};

    ContainerRef hostRef() const { return {container.namespaceName, container.pod, host}; }
};

} // namespace Podhatch
