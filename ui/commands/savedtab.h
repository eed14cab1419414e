#pragma once

#include "core/kinds/pod.h"

#include <QJsonObject>

class QWidget;

namespace Podhatch {

class Desk;

// What a tab leaves for the next start. It goes into the settings, so it holds no secret, and nothing that the user
// typed or a container printed.
struct SavedTab
{
    static std::optional<SavedTab> fromJson(const QJsonValue &json); // Empty if that is not one.
    QJsonObject toJson() const;

    QString kind; // The id of its TabKind.
    QString name; // "web/main"
    QString namespaceName;
    QList<ContextId> contexts;
    QJsonObject state;      // The tool's own.
    QString briefName = {}; // As nameTab() gave it. The window fills it in.
};

// A tool that returns at the next start.
class Restorable
{
public:
    virtual SavedTab saved() const = 0;

protected:
    ~Restorable() = default;
};

// How a feature rebuilds its tool. Each has a line in ui/window/tabkinds.cpp.
struct TabKind
{
    const char *id;
    const char *icon;
    bool waitsForKey; // It starts a program, so it never connects by itself.
    // Gets a cluster for each of the saved contexts. It must not trust the state, and gives null if that makes no
    // sense.
    QWidget *(*rebuild)(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state);
    // For a tab that is closed before it was rebuilt, if its state stands for something that goes on.
    void (*abandon)(Desk &desk, const QJsonObject &state) = nullptr;
};

// For a tool's state. Both give nothing for what Kubernetes would not take as a name.
QString storedName(const QJsonValue &json);
std::optional<ContainerRef> storedContainer(const QJsonValue &json);
QJsonObject toStored(const ContainerRef &container);

} // namespace Podhatch
