#include "ui/features/details/pagerows.h"

#include "ui/kit/tokens.h"

#include <QSet>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

PageRows troubleRows(const ObjectReport &report)
{
    if (report.troubles.isEmpty())
        return {};
    const Health tint = report.alarm == Health::Bad ? Health::Bad : Health::Waiting;
    PageRows rows{{u"headline"_s, {.value = {PageSpan::plain(report.headline, tint)}}, PageRow::Look::Heading}};
    for (const QString &trouble : report.troubles)
        rows.append({u"trouble"_s, {.value = {PageSpan::plain(trouble)}}});
    if (!report.steps.isEmpty())
        rows.append({u"steps"_s, {.value = joined(report.steps)}});
    for (PageRow &row : rows) {
        row.card = -1;
        row.tint = tint;
    }
    return rows;
}

QString keyOfFact(const PageFact &fact)
{
    if (!fact.id.isEmpty())
        return fact.id;
    return fact.label.isEmpty() ? fact.value.value(0).text : fact.label;
}

PageRows sectionRows(const PageSection &section, bool isOpen, int card)
{
    PageRows rows;
    if (!section.title.isEmpty()) {
        PageRow heading{section.title,
                        {.value = {PageSpan::plain(section.title)}, .health = section.health, .aside = section.aside},
                        PageRow::Look::Heading};
        if (!section.fold.isEmpty()) {
            heading.look = isOpen ? PageRow::Look::OpenFold : PageRow::Look::ClosedFold;
            heading.fact.value.first().link = PageLink{PageLink::Action::Toggle, section.fold};
        }
        rows.append(heading);
    }
    for (const PageFact &fact : isOpen ? section.facts : QList<PageFact>())
        rows.append({section.title + u'\n' + keyOfFact(fact), fact});
    const bool hasLongLabel =
        std::ranges::any_of(section.facts, [](const PageFact &fact) { return fact.label.size() > 11; });
    for (PageRow &row : rows) {
        row.card = card;
        row.hasLongLabel = hasLongLabel;
        row.hasShortLabel = section.hasShortLabels;
    }
    return rows;
}

} // namespace

PageRows rowsOf(const ObjectReport &report, const QSet<QString> &openFolds, const PageRows &usage, qsizetype usagePlace)
{
    PageRows rows = troubleRows(report);
    int cards = 0;
    for (const PageSection &section : report.sections) {
        if (usagePlace-- == 0)
            rows += usage;
        const bool isOpen = section.fold.isEmpty() || openFolds.contains(section.fold);
        PageRows part = sectionRows(section, isOpen, section.isCard ? ++cards : 0);
        if (part.isEmpty())
            continue;
        const bool followsItsLike =
            !rows.isEmpty()
            && ((section.isCard && rows.last().card > 0) || rows.last().look == PageRow::Look::ClosedFold);
        part.first().gap = (followsItsLike ? 2 : 4) * Metric::step;
        rows += part;
    }
    QHash<QString, int> seen;
    for (PageRow &row : rows) {
        const int earlier = seen[row.key]++;
        row.key += u'\n' + QString::number(earlier);
    }
    return rows;
}

PageRows noteRows(const QString &text)
{
    return {{u"note"_s, {.value = {PageSpan::quiet(text)}}}};
}

} // namespace Podhatch
