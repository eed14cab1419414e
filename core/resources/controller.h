#pragma once

#include <QString>

namespace Podhatch {

// The owner that manages an object.
struct Controller
{
    static Controller of(const QString &apiVersion, const QString &kind, const QString &name, const QString &uid)
    {
        return {apiVersion.contains(u'/') ? QString(kind + u'.' + apiVersion.section(u'/', 0, 0)) : kind, name, uid};
    }

    // A table's rows keep it as one text, which they share.
    static Controller fromText(const QString &text)
    {
        return {text.section(u'/', 0, 0), text.section(u'/', 1, -2), text.section(u'/', -1)};
    }
    QString text() const { return kind + u'/' + name + u'/' + uid; }
    bool operator==(const Controller &) const = default;

    QString kind; // With its group: "ReplicaSet.apps".
    QString name;
    QString uid;
};

} // namespace Podhatch
