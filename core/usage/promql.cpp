#include "core/usage/promql.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString promQlString(QString text)
{
    return u'"' + text.replace(u'\\', "\\\\"_L1).replace(u'"', "\\\""_L1).replace(u'\n', "\\n"_L1) + u'"';
}

// Kubernetes makes the random parts of names without vowels, so the pods of "web" are told from those of "web-cache".
// It cuts what comes before the last five characters to 58.
QString patternOfPods(const ObjectRef &workload)
{
    const QString random = u"[bcdfghjklmnpqrstvwxz2456789]"_s;
    const QString stem = QRegularExpression::escape(QString(workload.name + u'-').left(58));
    const qsizetype room = 58 - workload.name.size() - 1;
    if (workload.kind.is(u"statefulsets.apps"))
        return QRegularExpression::escape(workload.name) + "-[0-9]+"_L1;
    if (!workload.kind.is(u"deployments.apps") || room <= 0)
        return stem + random + "{5}"_L1;
    const QString whole = stem + random + "{5,10}-"_L1 + random + "{5}"_L1;
    return room > 10 ? whole : u"%1|%2%3{%4}"_s.arg(whole, stem, random, QString::number(room + 5));
}

QString matcherOfPods(const ObjectRef &object, const QStringList &podNames)
{
    if (object.kind.isPods())
        return "pod="_L1 + promQlString(object.name);
    QStringList patterns{patternOfPods(object)};
    const QRegularExpression usual(QRegularExpression::anchoredPattern(patterns.first()));
    for (const QString &name : podNames) {
        if (patterns.size() <= 50 && !usual.match(name).hasMatch()) // More would not fit a URL.
            patterns.append(QRegularExpression::escape(name));
    }
    return "pod=~"_L1 + promQlString(patterns.join(u'|'));
}

} // namespace

QStringList expressionsFor(const ObjectRef &object, const QStringList &podNames, HistoryRange range)
{
    // A rate needs two scrapes, and the usual pace is one a minute. The highest memory of a step is what matters.
    const QString rate = u"rate(%1{%2}["_s + QString::number(std::max(range.step(), 150)) + "s])"_L1;
    const QString peak = u"max_over_time(%1{%2}["_s + QString::number(std::max(range.step(), 75)) + "s])"_L1;
    const QString name = promQlString(object.name);
    const QString inNamespace = "namespace="_L1 + promQlString(object.namespaceName);
    const QString cpu = u"container_cpu_usage_seconds_total"_s;
    const QString memory = u"container_memory_working_set_bytes"_s;

    if (object.kind.is(u"persistentvolumeclaims")) {
        const QString labels = inNamespace + ",persistentvolumeclaim="_L1 + name;
        return {u"max(%1)"_s.arg(peak.arg(u"kubelet_volume_stats_used_bytes"_s, labels))};
    }
    if (object.kind.is(u"nodes")) {
        // The root cgroup. Which label names the node depends on how Prometheus was set up.
        const auto ofNode = [&name](const QString &form, const QString &metric) {
            return u"max(%1 or %2)"_s.arg(form.arg(metric, uR"(id="/",node=)"_s + name),
                                          form.arg(metric, uR"(id="/",instance=)"_s + name));
        };
        return {ofNode(rate, cpu), ofNode(peak, memory)};
    }
    // The series without a container is the whole pod's, and "POD" is its sandbox. max() drops a second scrape.
    const QString labels =
        inNamespace + u',' + matcherOfPods(object, podNames) + R"(,container!="",container!="POD")"_L1;
    const QString sum = u"sum(max by (pod, container) (%1))"_s;
    return {sum.arg(rate.arg(cpu, labels)), sum.arg(peak.arg(memory, labels))};
}

} // namespace Podhatch
