#pragma once

#include "core/operations/manifest.h"
#include "core/problems/assessment.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace Podhatch {

using namespace Qt::StringLiterals;

// Makes inventories for the tests of the checks.
//
// Objects are YAML in flow style, in the namespace "shop". "@90" is the time 90 seconds ago. A name is also the UID.
class ProblemScene
{
protected:
    static QString object(const QString &kind, const QString &name, const QString &fields, const QString &metadata = {})
    {
        return u"{apiVersion: v1, kind: %1, metadata: {name: %2, uid: %2, %3}, %4}"_s.arg(kind, name, metadata, fields);
    }

    static QString owner(const QString &version, const QString &kind, const QString &name)
    {
        return u"ownerReferences: [{apiVersion: %1, kind: %2, name: %3, uid: %3, controller: true}]"_s.arg(version,
                                                                                                           kind, name);
    }

    static QString crashing(const QString &ending = u"exitCode: 3"_s)
    {
        return u"restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {%1}}"_s.arg(
            ending);
    }

    static QString pod(const QString &name, const QString &status, const QString &container = {},
                       const QString &metadata = {})
    {
        return object("Pod", name,
                      u"spec: {nodeName: n1, containers: [{name: main, image: 'web:1', %1}]}, status: {phase: Running, "
                      u"startTime: @1000, "
                      u"conditions: [{type: Ready, status: 'False'}], containerStatuses: [{name: main, %2}]}"_s.arg(
                          container, status),
                      metadata);
    }

    static QString podOf(const QString &name, const QString &set, const QString &status)
    {
        return pod(name, status, {}, owner("apps/v1", "ReplicaSet", set));
    }

    static QString readyPod(const QString &name, const QString &status, int age, const QString &metadata = {})
    {
        return pod(name, u"ready: true, state: {running: {startedAt: @%1}}, "_s.arg(age) + status, {}, metadata)
            .replace("'False'", "'True'");
    }

    static QString pendingPod(const QString &name, const QString &status, int age,
                              const QString &spec = u"volumes: []"_s)
    {
        return pod(name, status)
            .replace("Running, startTime: @1000", u"Pending, startTime: @%1"_s.arg(age))
            .replace("nodeName", spec + ", nodeName");
    }

    static QString failedPod(const QString &name, const QString &metadata)
    {
        return pod(name, "state: {terminated: {exitCode: 2, finishedAt: @100}}", {}, metadata)
            .replace("Running", "Failed");
    }

    static QString unplacedPod(const QString &reason, int age, const QString &spec = {})
    {
        return object("Pod", "a",
                      u"spec: {containers: [{name: main, resources: {requests: {memory: 8Gi}}}], %1}, status: {phase: "
                      u"Pending, conditions: "
                      u"[{type: PodScheduled, status: 'False', reason: %2, lastTransitionTime: @%3, message: '0/3 "
                      u"nodes are available: 3 "
                      u"Insufficient memory.'}]}"_s.arg(spec, reason, QString::number(age)));
    }

    static QString warning(const QString &kind, const QString &name, const QString &reason, const QString &message)
    {
        return object(
            "Event", name + reason,
            u"involvedObject: {kind: %1, name: %2, uid: %2}, reason: %3, message: '%4', count: 3, lastTimestamp: @10"_s
                .arg(kind, name, reason, message));
    }

    static QString deployment(const QString &spec, const QString &status)
    {
        return object("Deployment", "web",
                      u"spec: {template: {metadata: {labels: {app: web}}}, %1}, status: {%2}"_s.arg(spec, status));
    }

    static QString replicaSet(const QString &name, int revision)
    {
        return object("ReplicaSet", name, {},
                      owner("apps/v1", "Deployment", "web")
                          + u", annotations: {deployment.kubernetes.io/revision: '%1'}"_s.arg(revision));
    }

    static QString job(const QString &name, const QString &end, int age, const QString &metadata = {})
    {
        return object(
            "Job", name,
            u"status: {failed: 3, conditions: [{type: %1, status: 'True', reason: BackoffLimitExceeded, lastTransitionTime: @%2}]}"_s
                .arg(end)
                .arg(age),
            u"creationTimestamp: @%1, "_s.arg(age + 10) + metadata);
    }

    static QString run(const QString &name, const QString &end, int age)
    {
        return job(name, end, age, owner("batch/v1", "CronJob", "nightly"));
    }
    static QString service(const QString &spec) { return object("Service", "web", "spec: {" + spec + '}'); }
    static QString node(const QString &conditions)
    {
        return object("Node", "n1", "status: {conditions: [" + conditions + "]}");
    }

    static QString ingress(const QString &backend)
    {
        return object("Ingress", "door", "spec: {rules: [{http: {paths: [{backend: {" + backend + "}}]}}]}");
    }

    static QString claim(const QString &className)
    {
        return object("PersistentVolumeClaim", "data",
                      "status: {phase: Pending}, spec: {storageClassName: " + className + '}');
    }

    static QString storageClass(const QString &mode)
    {
        return object("StorageClass", "fast", "provisioner: disks.test, volumeBindingMode: " + mode);
    }

    static QString quota(const QString &hard, const QString &used)
    {
        return object("ResourceQuota", "small", u"status: {hard: {%1}, used: {%2}}"_s.arg(hard, used));
    }

    static QString release(int number, const QString &status, int age)
    {
        return object("Secret", u"sh.helm.release.v1.shop.v%1"_s.arg(number), {},
                      u"creationTimestamp: @%1, labels: {owner: helm, name: shop, version: '%2', status: %3}"_s.arg(age)
                          .arg(number)
                          .arg(status));
    }

    QString timeAgo(qint64 seconds) const
    {
        return QDateTime::fromSecsSinceEpoch(m_now - seconds).toUTC().toString(Qt::ISODate);
    }

    Inventory inventoryOf(const QStringList &objects) const
    {
        static const QRegularExpression ago(uR"(@(-?\d+))"_s);
        QString text = objects.join("\n---\n");
        for (QRegularExpressionMatch match; (match = ago.match(text)).hasMatch();)
            text.replace(match.capturedStart(), match.capturedLength(),
                         u"'%1'"_s.arg(timeAgo(match.captured(1).toInt())));
        const Result<QList<QJsonObject>> read = readManifests(text);
        if (!read)
            qFatal("%s", qPrintable(read.error().text() + text));

        Inventory inventory;
        inventory.hasLists = inventory.hasUsage = inventory.hasLeftovers = true;
        for (const SourceDescription &source : SourceDescription::all()) {
            QJsonArray items;
            for (QJsonObject each : *read) {
                QJsonObject metadata = each.value(u"metadata").toObject();
                if (source.kind.isNamespaced)
                    metadata.insert(u"namespace", u"shop"_s);
                if (!metadata.contains(u"creationTimestamp"))
                    metadata.insert(u"creationTimestamp", timeAgo(9000));
                each.insert(u"metadata", metadata);
                if (each.value(u"kind") == source.kind.kind)
                    items.append(each);
            }
            const QByteArray page = QJsonDocument(QJsonObject{{"kind", "List"}, {"items", items}}).toJson();
            const Result<ItemBatch> batch = ItemBatch::fromPage(source.source, page);
            Shelf shelf{source.source, source.kind, {}, true};
            for (const ItemPtr &item : batch->items)
                shelf.items.insert({item->namespaceName, item->name}, item);
            inventory.shelves.append(shelf);
        }
        return inventory;
    }

    Survey assess(const Inventory &inventory) const { return Assessment::of(inventory, m_now).survey; }

    static QString linesOf(const Survey &survey)
    {
        QStringList lines;
        for (const Problem &problem : survey.problems)
            lines << u"%1 %2/%3 %4 [%5] %6"_s.arg(problem.health() == Health::Bad ? u"fault"_s : u"warning"_s,
                                                  problem.object.kind.kind, problem.object.name, problem.reason,
                                                  problem.steps.first().text(), problem.text);
        return lines.join(u'\n');
    }

    qint64 m_now = 0;
};

} // namespace Podhatch
