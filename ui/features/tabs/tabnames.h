#pragma once

#include <QStringList>

#include <functional>

namespace Podhatch {

// What a tab could be called.
struct TabNames
{
    QString tool;  // Tabs of different tools have different icons, so they may share a name.
    QString brief; // "worker-599bc6df4d-zxfwf"
    QString full;  // "worker-599bc6df4d-zxfwf/main"
    QString namespaceName = {};
    QString context = {};
};

// For each tab, as little as tells it from the others: its brief name without the hash of a ReplicaSet, and more only
// where another tab has that name too.
QStringList tellingNames(const QList<TabNames> &tabs);

// The most of `name` that fits. What goes last is the word in which it differs from the most similar of `others`.
QString shortenedName(const QString &name, const QStringList &others, const std::function<bool(const QString &)> &fits);

} // namespace Podhatch
