#include "core/kinds/page/pageparts.h"

namespace Podhatch {

Phrase joined(const Phrase &parts, const QString &between)
{
    Phrase phrase;
    for (const PageSpan &part : parts) {
        if (part.text.isEmpty())
            continue;
        if (!phrase.isEmpty())
            phrase.append(PageSpan::quiet(between));
        phrase.append(part);
    }
    return phrase;
}

void PageSection::add(const QString &label, const QString &value, Health healthOfValue)
{
    addPhrase(label, {PageSpan::plain(value, healthOfValue)});
}

void PageSection::addPhrase(const QString &label, const Phrase &value)
{
    if (std::ranges::any_of(value, [](const PageSpan &span) { return !span.text.isEmpty(); }))
        facts.append({label, value});
}

} // namespace Podhatch
