#include "core/kinds/page/generalsections.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A pod's ReplicaSet or Job is a detail of the workload that people know.
QJsonValue ownerAbove(PageDraft &page, const QJsonValue &owner)
{
    const std::optional<ResourceKind> kind =
        kindIn({}, groupOf(owner[u"apiVersion"].toString()), owner[u"kind"].toString());
    if (!page.related.isConnected || (kind != ResourceKind::replicaSets() && kind != ResourceKind::jobs()))
        return {};
    const Result<Found> *answer = page.related.ask({.kind = *kind,
                                                    .namespaceName = page.namespaceName,
                                                    .name = owner[u"name"].toString(),
                                                    .form = Lookup::Form::Metadata});
    if (!answer || !*answer || (*answer)->objects.isEmpty())
        return {};
    return (*answer)->objects.first()[u"metadata"][u"ownerReferences"][0];
}

PageSection foldedSection(const QString &title, const QString &fold)
{
    return {.title = title, .fold = ObjectReport::lastingFold + fold};
}

QString verdictOnConditions(const QList<PageFact> &facts)
{
    const auto unwell = std::ranges::count_if(facts, [](const PageFact &fact) { return isUnhealthy(fact.health); });
    if (unwell > 0)
        return Tr::tr("%1 of %2 not well").arg(unwell).arg(facts.size());
    const bool areWell = std::ranges::all_of(facts, [](const PageFact &fact) { return fact.health == Health::Good; });
    return areWell ? Tr::tr("all well") : QString::number(facts.size());
}

} // namespace

void addOwners(PageDraft &page)
{
    QList<QJsonValue> owners;
    for (const QJsonValue owner : page.object[u"metadata"][u"ownerReferences"].toArray())
        owners.insert(owner[u"controller"].toBool() ? 0 : owners.size(), owner);
    if (owners.isEmpty())
        return;
    if (const QJsonValue above = ownerAbove(page, owners.first()); above.isObject())
        owners.prepend(above);
    page.report.owner = page.linkToReference(owners.takeFirst());
    for (const QJsonValue &owner : owners.mid(0, 10))
        page.summary.addPhrase(Tr::tr("Owner"), {page.linkToReference(owner)});
}

void addConditions(PageDraft &page, const QList<Condition> &conditions)
{
    PageSection section = foldedSection(Tr::tr("Conditions"), u"conditions"_s);
    for (const Condition &condition : conditions) {
        // What has finished is not expected to be ready.
        const bool isExcused = page.report.health == Health::Done && isUnhealthy(condition.health);
        QStringList words{condition.reason, condition.message};
        if (condition.isStale)
            words.prepend(Tr::tr("Before the latest change"));
        words.removeAll(QString());
        section.facts.append({.value = {PageSpan::plain(condition.type)},
                              .health = isExcused ? Health::Done : condition.health,
                              .aside = condition.status,
                              .detail = words.join(": "_L1)});
    }
    section.aside = verdictOnConditions(section.facts);
    page.add(section);
}

void addLabelsAndAnnotations(PageDraft &page, bool hidesAnnotations)
{
    PageSection labels = foldedSection(Tr::tr("Labels"), u"labels"_s);
    const QJsonObject labelled = page.object[u"metadata"][u"labels"].toObject();
    for (auto label = labelled.begin(); label != labelled.end(); ++label)
        labels.addPhrase({}, {PageSpan::quiet(label.key() + u'='), PageSpan::plain(label.value().toString())});
    labels.aside = QString::number(labelled.size());
    page.add(labels);

    PageSection annotations = foldedSection(Tr::tr("Annotations"), u"annotations"_s);
    const QJsonObject annotated = page.object[u"metadata"][u"annotations"].toObject();
    for (auto annotation = annotated.begin(); annotation != annotated.end(); ++annotation) {
        const bool isHidden =
            hidesAnnotations || annotation.key() == "kubectl.kubernetes.io/last-applied-configuration"_L1;
        annotations.addPhrase({}, {PageSpan::quiet(annotation.key() + ": "_L1),
                                   isHidden ? PageSpan::linked(Tr::tr("in the YAML"), {PageLink::Action::Yaml})
                                            : PageSpan::plain(annotation.value().toString().trimmed())});
    }
    annotations.aside = QString::number(annotated.size());
    page.add(annotations);
}

} // namespace Podhatch
