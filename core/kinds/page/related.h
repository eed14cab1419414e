#pragma once

#include "core/base/result.h"
#include "core/cluster/resourcekind.h"

#include <QJsonObject>
#include <QSet>

#include <map>

namespace Podhatch {

// Other objects that a page needs: one by its name, or a list.
struct Lookup
{
    enum class Form { Whole, Metadata, Columns };

    static constexpr int mostObjects = 500;

    QByteArray target() const;
    QString key() const; // The same for lookups that ask the same.

    ResourceKind kind;
    QString namespaceName = {}; // Empty for all.
    QString name = {};
    QString labelSelector = {};
    QString fieldSelector = {};
    Form form = Form::Whole;
};

struct Found
{
    QList<QJsonObject> objects; // Empty if the one with the name does not exist.
    bool isPartial = false;     // The server has more.
};

// What is known around an object. A page is a function of its object and of this: it notes what it wants, and is made
// again when the answers are here. So one lookup can lead to the next, and no page waits or sends anything itself.
struct Related
{
    static constexpr qsizetype mostLookups = 60;

    const Result<Found> *ask(const Lookup &lookup); // Null until it has been answered.

    bool isConnected = false; // If not, what needs a lookup is left out.
    ResourceKinds kinds = {};
    QList<Lookup> ownEvents = {};
    QSet<QString> opened = {}; // The folds that the user has opened.
    std::map<QString, Result<Found>> answers = {};
    std::map<QString, Lookup> wanted = {};
};

// One of the kinds that pages refer to by name, such as "Service". They are known without discovery.
ResourceKind wellKnownKind(QStringView kind);
std::optional<ResourceKind> kindIn(const ResourceKinds &kinds, const QString &group, const QString &kind);

} // namespace Podhatch
