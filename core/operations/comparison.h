#pragma once

#include "core/cluster/objectref.h"
#include "core/operations/linediff.h"
#include "core/operations/manifest.h"

namespace Podhatch {

// How two objects of one kind differ, wherever they are. Names and namespaces are left out, and so is whatever each
// server makes up by itself: UIDs, versions, times and managed fields.
struct Comparison
{
    struct Options
    {
        Secrets secrets = Secrets::Masked;
        bool withStatus = false; // And with the addresses and revision numbers that the cluster hands out.
    };

    // One key of two Secrets.
    struct Key
    {
        enum class Verdict { Same, Different, OnlyLeft, OnlyRight };
        bool operator==(const Key &) const = default;

        QString name; // Printable.
        Verdict verdict;
    };

    // Either may be empty, and the other then shows whole.
    static Comparison of(QJsonObject left, QJsonObject right, const Options &options);

    QList<DiffLine> lines; // Empty if they are the same.
    QList<Key> keys;
};

// An object that the user has named, in a cluster that may have its kind at another version or not at all.
struct Counterpart
{
    enum class Found { Yes, NoObject, NoKind };

    Found found = Found::Yes;
    QJsonObject json = {};
};
Job<Counterpart> *fetchCounterpart(const ObjectRef &object, QObject *owner); // From any thread.

} // namespace Podhatch
