#include "core/kinds/objectreport.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/kinddescription.h"
#include "core/kinds/podselection.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Section = ObjectReport::Section;
constexpr qsizetype mostText = 60'000; // In all sections together.
constexpr qsizetype mostTroubles = 10;

QString scalarText(const QJsonValue &value)
{
    return value.toVariant().toString();
}

// It goes by the names of fields, so it serves a custom resource that follows the conventions too.
Section summarySection(const QJsonObject &object)
{
    const QJsonValue spec = object[u"spec"];
    const QJsonValue status = object[u"status"];
    Section section;
    section.add(Tr::tr("Namespace"), object[u"metadata"][u"namespace"].toString());
    section.add(Tr::tr("Age"), ageOf(object[u"metadata"][u"creationTimestamp"]));
    section.add(Tr::tr("Phase"), status[u"phase"].toString());
    section.add(Tr::tr("Node"), spec[u"nodeName"].toString());
    section.add(Tr::tr("Address"), status[u"podIP"].toString(spec[u"clusterIP"].toString()));
    if (spec[u"replicas"].isDouble())
        section.add(Tr::tr("Replicas"),
                    Tr::tr("%1 of %2 ready").arg(status[u"readyReplicas"].toInt()).arg(spec[u"replicas"].toInt()));
    section.add(Tr::tr("Selector"), selectorText(spec[u"selector"].toObject()));
    for (const QJsonValue container : spec[u"template"][u"spec"][u"containers"].toArray())
        section.add(Tr::tr("Image"), container[u"image"].toString());
    for (const QJsonValue port : spec[u"ports"].toArray())
        section.add(
            Tr::tr("Port"),
            u"%1 → %2 %3"_s.arg(scalarText(port[u"port"]), scalarText(port[u"targetPort"]), port[u"name"].toString())
                .trimmed());
    section.add(Tr::tr("Keys"), object[u"data"].toObject().keys().join(", "_L1));
    section.add(Tr::tr("Message"), object[u"message"].toString());
    return section;
}

Section conditionSection(const QList<Condition> &conditions, Health whole)
{
    Section section{Tr::tr("Conditions")};
    for (const Condition &condition : conditions) {
        // What has finished is not expected to be ready.
        const Health health = whole == Health::Done && isUnhealthy(condition.health) ? Health::Done : condition.health;
        QString text = condition.type;
        if (health != Health::Good || !condition.isTrue())
            text += ": "_L1 + condition.status;
        if (health != Health::Good && !condition.reason.isEmpty())
            text += u" (%1)"_s.arg(condition.reason);
        section.add({}, condition.isStale ? Tr::tr("%1, before the latest change").arg(text) : text, health);
    }
    return section;
}

Section labelSection(const QJsonObject &object)
{
    Section section{Tr::tr("Labels")};
    const QJsonObject labels = object[u"metadata"][u"labels"].toObject();
    for (auto label = labels.begin(); label != labels.end(); ++label)
        section.add({}, label.key() + u'=' + label.value().toString());
    return section;
}

QStringList troublesOf(const Verdict &verdict, const QList<Condition> &conditions)
{
    QStringList troubles{verdict.reason};
    for (const Condition &condition : conditions) {
        if (isUnhealthy(condition.health))
            troubles.append(verdictFrom(condition).reason);
    }
    troubles.removeAll(QString());
    troubles.removeDuplicates();
    troubles = troubles.mid(0, mostTroubles);
    for (QString &trouble : troubles)
        trouble = printable(bounded(trouble, 800));
    return troubles;
}

void dropExcess(QList<Section> &sections)
{
    qsizetype size = 0;
    for (Section &section : sections) {
        section.facts.removeIf(
            [&size](const ObjectReport::Fact &fact) { return (size += 60 + fact.value.size()) > mostText; });
    }
    if (size > mostText)
        sections.append({{}, {{{}, Tr::tr("There is more in the YAML.")}}});
}

} // namespace

void ObjectReport::Section::add(const QString &label, const QString &value, Health healthOfFact)
{
    if (!value.isEmpty() && facts.size() < mostFacts)
        facts.append({printable(bounded(label, 100)), printable(bounded(value, 600)), healthOfFact});
}

ObjectReport ObjectReport::of(const QJsonObject &object)
{
    const KindDescription &kind =
        KindDescription::forVersion(object[u"apiVersion"].toString(), object[u"kind"].toString());
    const Verdict verdict = kind.verdictOn(object);
    const QList<Condition> conditions = conditionsOf(object, kind.meanings);
    ObjectReport report{verdict.health, {}, {summarySection(object)}};
    if (kind.troubles)
        report.troubles = kind.troubles(object).mid(0, mostTroubles);
    else if (isUnhealthy(verdict.health))
        report.troubles = troublesOf(verdict, conditions);
    if (!isUnhealthy(verdict.health))
        report.sections.first().add(Tr::tr("State"), verdict.reason);
    if (kind.sections)
        report.sections << kind.sections(object);
    report.sections << conditionSection(conditions, verdict.health) << labelSection(object);
    dropExcess(report.sections);
    report.sections.removeIf([](const Section &section) { return section.facts.isEmpty(); });
    return report;
}

} // namespace Podhatch
