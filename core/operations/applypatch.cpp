#include "core/operations/applypatch.h"

#include "core/base/json.h"
#include "core/operations/manifest.h"

#include <QHash>
#include <QJsonArray>
#include <QSet>
#include <QVariantMap>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView appliedRecordKey = u"kubectl.kubernetes.io/last-applied-configuration";

// One place in the object, three times.
struct ThreeWays
{
    ThreeWays operator[](const QString &key) const { return {applied[key], wanted[key], live[key]}; }

    QJsonValue applied;
    QJsonValue wanted;
    QJsonValue live;
};

QJsonObject patchOfMap(const ThreeWays &map, const MergeRules &rules, bool retainsKeys);

// A list's items by their merge key. In a list of plain values, each is its own key.
struct KeyedItems
{
    KeyedItems(const QJsonValue &list, const QString &mergeKey)
    {
        for (const QJsonValue item : list.toArray()) {
            keys.append((mergeKey.isEmpty() ? item : item[mergeKey]).toVariant().toString());
            items.insert(keys.last(), item);
        }
    }
    bool hasTwins() const { return keys.size() != items.size(); }

    QStringList keys;
    QHash<QString, QJsonValue> items;
};

bool differsItemByItem(const ThreeWays &list, const MergeRules &rules)
{
    const qsizetype size = list.wanted.toArray().size();
    for (qsizetype i = 0; i < size; ++i) {
        if (!patchOfMap({list.applied[i], list.wanted[i], list.live[i]}, rules.item(), false).isEmpty())
            return true;
    }
    return size != list.live.toArray().size();
}

void addMergedList(QVariantMap &patch, const QString &name, const ThreeWays &list, const MergeRules &rules)
{
    const QString mergeKey = rules.mergeKey();
    const KeyedItems applied(list.applied, mergeKey);
    const KeyedItems wanted(list.wanted, mergeKey);
    const KeyedItems live(list.live, mergeKey);
    // One port for both TCP and UDP has the same key twice, and a merge would make one item of the two.
    if (!mergeKey.isEmpty() && (wanted.hasTwins() || live.hasTwins())) {
        if (differsItemByItem(list, rules))
            patch.insert(name, list.wanted.toArray() << QJsonObject{{u"$patch"_s, u"replace"_s}});
        return;
    }

    QJsonArray changes;
    QJsonArray order;
    for (const QString &key : wanted.keys) {
        const QJsonValue item = wanted.items.value(key);
        order.append(mergeKey.isEmpty() ? item : QJsonValue(QJsonObject{{mergeKey, item[mergeKey]}}));
        if (!live.items.contains(key)) {
            changes.append(item);
        } else if (QJsonObject change = patchOfMap({applied.items.value(key), item, live.items.value(key)},
                                                   rules.item(), rules.hasStrategy("retainKeys"_L1));
                   !change.isEmpty()) {
            change.insert(mergeKey, item[mergeKey]);
            changes.append(change);
        }
    }
    QJsonArray droppedValues;
    for (const QString &key : applied.keys) {
        if (wanted.items.contains(key) || !live.items.contains(key))
            continue;
        const QJsonValue item = applied.items.value(key);
        if (mergeKey.isEmpty())
            droppedValues.append(item);
        else
            changes.append(QJsonObject{{mergeKey, item[mergeKey]}, {u"$patch"_s, u"delete"_s}});
    }
    if (!changes.isEmpty())
        patch.insert(name, changes);
    if (!droppedValues.isEmpty())
        patch.insert("$deleteFromPrimitiveList/"_L1 + name, droppedValues);
    if (!order.isEmpty() && (!changes.isEmpty() || wanted.keys != live.keys))
        patch.insert("$setElementOrder/"_L1 + name, order);
}

// With `retainsKeys`, the fields exclude each other, as a volume's sources do, so only those of the file may stay.
QJsonObject patchOfMap(const ThreeWays &map, const MergeRules &rules, bool retainsKeys)
{
    QVariantMap patch; // Filling a QJsonObject out of order takes quadratic time.
    const QJsonObject wanted = map.wanted.toObject();
    const QJsonObject live = map.live.toObject();
    for (const QString &key : map.applied.toObject().keys()) {
        if (!wanted.contains(key) && live.contains(key))
            patch.insert(key, QJsonValue(QJsonValue::Null));
    }
    QSet<QString> retained;
    for (const QString &key : wanted.keys()) {
        const ThreeWays field = map[key];
        const MergeRules fieldRules = rules.field(key);
        if (!field.wanted.isNull())
            retained.insert(key);
        if (field.wanted.isObject() && field.live.isObject() && !fieldRules.hasStrategy("replace"_L1)) {
            if (const QJsonObject inner = patchOfMap(field, fieldRules, fieldRules.hasStrategy("retainKeys"_L1));
                !inner.isEmpty())
                patch.insert(key, inner);
        } else if (field.wanted.isArray() && field.live.isArray() && fieldRules.hasStrategy("merge"_L1)) {
            addMergedList(patch, key, field, fieldRules);
        } else if (field.wanted != field.live && !(field.wanted.isNull() && field.live.isUndefined())) {
            patch.insert(key, field.wanted);
        }
    }
    const QStringList liveKeys = live.keys();
    const bool hasOthers = std::ranges::any_of(liveKeys, [&](const QString &key) { return !retained.contains(key); });
    if (retainsKeys && !retained.isEmpty() && (hasOthers || !patch.isEmpty()))
        patch.insert(u"$retainKeys"_s, QJsonArray::fromStringList(retained.values()));
    return QJsonObject::fromVariantMap(patch);
}

QJsonObject appliedRecordIn(const QJsonObject &live)
{
    QJsonObject record = parseJson(live[u"metadata"][u"annotations"][appliedRecordKey].toString().toUtf8()).object();
    // A file that was saved from a cluster had these, and they are not the user's to remove.
    QJsonObject metadata = record.value(u"metadata").toObject();
    for (const QString &key : {u"managedFields"_s, u"resourceVersion"_s, u"uid"_s, u"creationTimestamp"_s})
        metadata.remove(key);
    record.insert(u"metadata", metadata);
    return record;
}

} // namespace

MergeRules MergeRules::of(const QJsonObject &document, const QString &kind)
{
    bool isStrategic = false;
    for (const QJsonValue path : document[u"paths"].toObject()) {
        const QJsonValue patch = path[u"patch"];
        isStrategic |= patch[u"x-kubernetes-group-version-kind"][u"kind"] == kind
                    && patch[u"requestBody"][u"content"][u"application/strategic-merge-patch+json"].isObject();
    }
    MergeRules rules;
    const QJsonObject schemas = isStrategic ? document[u"components"][u"schemas"].toObject() : QJsonObject();
    for (const QJsonValue schema : schemas) {
        if (schema[u"x-kubernetes-group-version-kind"][0][u"kind"] == kind) {
            rules.m_schemas = schemas;
            rules.m_own = schema;
        }
    }
    return rules;
}

QJsonValue MergeRules::type() const
{
    const QString reference = m_own[u"$ref"].toString(m_own[u"allOf"][0][u"$ref"].toString());
    return reference.isEmpty() ? m_own : m_schemas[reference.section(u'/', -1)];
}

MergeRules MergeRules::field(const QString &name) const
{
    MergeRules inner = *this;
    const QJsonValue map = type();
    inner.m_own = map[u"properties"].isObject() ? map[u"properties"][name] : map[u"additionalProperties"];
    return inner;
}

MergeRules MergeRules::item() const
{
    MergeRules inner = *this;
    inner.m_own = type()[u"items"];
    return inner;
}

bool MergeRules::hasStrategy(QLatin1String name) const
{
    return m_own[u"x-kubernetes-patch-strategy"].toString().contains(name);
}

QString MergeRules::mergeKey() const
{
    return m_own[u"x-kubernetes-patch-merge-key"].toString();
}

// The record is written as Go writes JSON, or each tool would find the other's changed.
QJsonObject withAppliedRecord(QJsonObject wanted)
{
    QJsonObject metadata = wanted.value(u"metadata").toObject();
    QJsonObject annotations = metadata.value(u"annotations").toObject();
    const auto store = [&] {
        metadata.insert(u"annotations", annotations);
        wanted.insert(u"metadata", metadata);
    };
    annotations.remove(appliedRecordKey);
    store();
    QString record = exactText(QJsonDocument(wanted).toJson(QJsonDocument::Compact));
    for (const char16_t escaped : {u'<', u'>', u'&', u'\u2028', u'\u2029'})
        record.replace(QChar(escaped), u"\\u%1"_s.arg(uint(escaped), 4, 16, QChar(u'0')));
    annotations.insert(appliedRecordKey, QString(record + u'\n'));
    store();
    return wanted;
}

QJsonObject applyPatchFor(const QJsonObject &wanted, const QJsonObject &live, const MergeRules &rules)
{
    // The server stores a Secret's stringData as data, so that is where a key must go from. It goes alone, even if it
    // was the file's last.
    QJsonObject stored = withEncodedData(wanted);
    if (isSecret(stored) && !stored.contains(u"data") && live.contains(u"data"))
        stored.insert(u"data", QJsonObject());
    return patchOfMap({withEncodedData(appliedRecordIn(live)), stored, live}, rules, false);
}

} // namespace Podhatch
