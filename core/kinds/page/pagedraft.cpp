#include "core/kinds/page/pagedraft.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostText = 80'000; // In all sections together.
constexpr qsizetype mostSections = 120;
constexpr qsizetype mostSpans = 40;
constexpr qsizetype mostTroubles = 10;
constexpr qsizetype mostSteps = 3;

void makeSafe(QString &text, qsizetype most)
{
    text = printable(bounded(text, most));
}

// Returns how much room it takes.
qsizetype makeSafe(Phrase &phrase)
{
    qsizetype size = 0;
    for (qsizetype index = 0; index < phrase.size(); ++index) {
        makeSafe(phrase[index].text, 600);
        size += phrase[index].text.size();
        if (index + 1 < phrase.size() && (index >= mostSpans || size > 2000)) {
            phrase.resize(index + 1);
            phrase.append(PageSpan::quiet(u"…"_s));
            break;
        }
    }
    return size;
}

void makeSafe(PageSection &section, qsizetype &room)
{
    makeSafe(section.title, 100);
    makeSafe(section.aside, 100);
    qsizetype kept = 0;
    for (; kept < std::min(section.facts.size(), ObjectReport::mostFacts) && (room > 0 || kept < 3); ++kept) {
        PageFact &fact = section.facts[kept];
        makeSafe(fact.label, 100);
        makeSafe(fact.aside, 100);
        makeSafe(fact.detail, 600);
        room -= 60 + makeSafe(fact.value) + fact.detail.size();
    }
    if (const qsizetype more = section.facts.size() - kept; more > 0) {
        section.facts.resize(kept);
        section.addPhrase({}, {PageSpan::quiet(Tr::tr("Lines that are not shown: %L1.").arg(more))});
    }
}

void addNotesOnGaps(PageSection &section)
{
    const auto note = [&section](QString text, Health health) {
        makeSafe(text, 600);
        section.add({}, text, health);
    };
    const PageSection::Gaps &gaps = section.gaps;
    if (section.facts.isEmpty() && gaps.isEmpty())
        note(section.whenEmpty, Health::Done);
    if (!gaps.denied.isEmpty())
        note(Tr::tr("Not known: you may not read %1.").arg(gaps.denied.join(", "_L1)), Health::Waiting);
    if (!gaps.partial.isEmpty())
        note(Tr::tr("Only the first %1 %2 were looked at.").arg(Lookup::mostObjects).arg(gaps.partial.join(", "_L1)),
             Health::Waiting);
    if (!gaps.failed.isEmpty()) {
        note(Tr::tr("Not known: %1 could not be read. %2").arg(gaps.failed.join(", "_L1), gaps.failure), Health::Bad);
        section.addPhrase({}, {PageSpan::linked(Tr::tr("Try again"), {PageLink::Action::Retry})});
    }
    if (gaps.isLoading)
        note(Tr::tr("Loading…"), Health::Done);
}

void addOnce(QStringList &list, const QString &text)
{
    if (!list.contains(text))
        list.append(text);
}

} // namespace

PageDraft::PageDraft(const QJsonObject &json, Related &around)
    : object(json)
    , spec(json[u"spec"])
    , status(json[u"status"])
    , name(nameOf(json))
    , namespaceName(json[u"metadata"][u"namespace"].toString())
    , uid(json[u"metadata"][u"uid"].toString())
    , related(around)
{
}

const Found *PageDraft::find(const Lookup &lookup, PageSection &section)
{
    if (!related.isConnected) {
        section.whenEmpty.clear();
        return nullptr;
    }
    const Result<Found> *answer = related.ask(lookup);
    PageSection::Gaps &gaps = section.gaps;
    if (!answer) {
        gaps.isLoading = true;
        return nullptr;
    }
    const bool isEverywhere = lookup.kind.isNamespaced && lookup.namespaceName.isEmpty();
    QString what = isEverywhere ? Tr::tr("%1 in all namespaces").arg(lookup.kind.resource) : lookup.kind.resource;
    if (!lookup.name.isEmpty())
        what = lookup.kind.word() + u'/' + lookup.name;
    if (*answer) {
        if ((*answer)->isPartial)
            addOnce(gaps.partial, what);
        return &**answer;
    }
    const bool isDenied = answer->error().kind == Error::Kind::Forbidden;
    addOnce(isDenied ? gaps.denied : gaps.failed, what);
    if (!isDenied && gaps.failure.isEmpty())
        gaps.failure = answer->error().message;
    return nullptr;
}

Lookup PageDraft::nearby(QStringView wellKnown, const QString &objectName) const
{
    return {wellKnownKind(wellKnown), namespaceName, objectName};
}

PageSpan PageDraft::linkTo(const Lookup &other) const
{
    // Discovery knows more about the kind, such as its verbs.
    const ResourceKind kind = kindIn(related.kinds, other.kind.group, other.kind.kind).value_or(other.kind);
    const ObjectRef target{{}, kind, kind.isNamespaced ? other.namespaceName : QString(), other.name};
    return PageSpan::linked(other.name, {.action = PageLink::Action::Open, .object = target});
}

PageSpan PageDraft::linkTo(QStringView wellKnown, const QString &objectName) const
{
    return linkTo(nearby(wellKnown, objectName));
}

PageSpan PageDraft::linkTo(const ResourceKind &kind, const QJsonObject &other) const
{
    return linkTo(Lookup{kind, other[u"metadata"][u"namespace"].toString(), nameOf(other)});
}

PageSpan PageDraft::linkToReference(const QJsonValue &reference) const
{
    const QString kindName = reference[u"kind"].toString();
    const QString objectName = reference[u"name"].toString();
    if (objectName.isEmpty())
        return {};
    const std::optional<ResourceKind> kind =
        kindIn(related.kinds, groupOf(reference[u"apiVersion"].toString()), kindName);
    PageSpan span;
    if (kind)
        span = linkTo(Lookup{*kind, reference[u"namespace"].toString(namespaceName), objectName});
    span.text = kindName.toLower() + u'/' + objectName;
    return span;
}

void PageDraft::shorten(PageSection &section, qsizetype most) const
{
    const QString fold = "all/"_L1 + section.title;
    const qsizetype more = section.facts.size() - most;
    if (more <= 1 || isOpen(fold))
        return;
    section.facts.resize(most);
    section.addPhrase({}, {PageSpan::linked(Tr::tr("Show %L1 more").arg(more), {PageLink::Action::Toggle, fold})});
}

void PageDraft::complain(Health health, const QString &headline, const QString &trouble)
{
    if (report.troubles.isEmpty() || (health == Health::Bad && report.alarm != Health::Bad)) {
        report.alarm = health;
        report.headline = headline;
    }
    addOnce(report.troubles, trouble);
}

void PageDraft::suggest(const QString &text, const PageLink &link)
{
    if (const PageSpan step = PageSpan::linked(text, link); !report.steps.contains(step))
        report.steps.append(step);
}

ObjectReport PageDraft::finished() const
{
    ObjectReport safe = report;
    makeSafe(safe.owner.text, 300);
    makeSafe(safe.headline, 100);
    safe.troubles = safe.troubles.mid(0, mostTroubles);
    for (QString &trouble : safe.troubles)
        makeSafe(trouble, 1000);
    safe.steps = safe.steps.mid(0, mostSteps);
    makeSafe(safe.steps);

    safe.sections.prepend(summary);
    if (safe.sections.size() > mostSections) {
        // The last are those that every page has.
        safe.sections.remove(mostSections - 5, safe.sections.size() - mostSections);
        safe.sections[mostSections - 5] = {.whenEmpty = Tr::tr("There is more in the YAML.")};
    }
    qsizetype room = mostText;
    for (PageSection &section : safe.sections) {
        makeSafe(section, room);
        addNotesOnGaps(section);
    }
    safe.sections.removeIf([](const PageSection &section) { return section.facts.isEmpty(); });
    return safe;
}

QString nameOf(const QJsonObject &object)
{
    return object[u"metadata"][u"name"].toString();
}

QString groupOf(const QString &apiVersion)
{
    return apiVersion.contains(u'/') ? apiVersion.section(u'/', 0, 0) : QString();
}

bool isOwnedBy(const QJsonObject &object, const QString &uid)
{
    for (const QJsonValue owner : object[u"metadata"][u"ownerReferences"].toArray()) {
        if (owner[u"uid"] == uid)
            return true;
    }
    return false;
}

QString scalarText(const QJsonValue &value)
{
    return value.toVariant().toString();
}

QString listText(const QJsonValue &array)
{
    return array.toVariant().toStringList().join(", "_L1);
}

QString agoText(const QJsonValue &time)
{
    const QString age = ageOf(time);
    return age.isEmpty() ? age : Tr::tr("%1 ago").arg(age);
}

} // namespace Podhatch
