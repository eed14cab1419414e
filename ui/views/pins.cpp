#include "ui/views/pins.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/settings.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostPins = 50;
constexpr qsizetype longestPinnedFilter = 500;

Pin pinIn(const QJsonValue &stored)
{
    return {stored[u"kind"].toString(), stored[u"filter"].toString()};
}

// Entries that this release cannot read are kept.
void storePin(Settings &settings, const Pin &pin, bool isPinned)
{
    settings.update([pin, isPinned](QJsonObject &root) {
        QJsonArray pins;
        for (const QJsonValue stored : root.value(Pin::settingsKey).toArray()) {
            if (pinIn(stored) != pin)
                pins.append(stored);
        }
        if (isPinned)
            pins.append(QJsonObject{{u"kind"_s, pin.kindId}, {u"filter"_s, pin.filter}});
        root.insert(Pin::settingsKey, pins);
    });
}

} // namespace

QList<Pin> Pin::all(const Settings &settings)
{
    QList<Pin> pins;
    for (const QJsonValue stored : settings.value(settingsKey).toArray()) {
        const Pin pin = pinIn(stored);
        if (pins.size() < mostPins && !pin.kindId.isEmpty() && pin.filter.size() <= longestPinnedFilter
            && !pins.contains(pin))
            pins.append(pin);
    }
    return pins;
}

Result<Done> Pin::add(Settings &settings) const
{
    if (all(settings).size() >= mostPins)
        return Error(Error::Kind::Invalid, Tr::tr("The sidebar takes at most %1 pins.").arg(mostPins),
                     Tr::tr("Unpin one first."));
    if (filter.size() > longestPinnedFilter)
        return Error(Error::Kind::Invalid,
                     Tr::tr("A pinned filter has at most %1 characters.").arg(longestPinnedFilter));
    storePin(settings, *this, true);
    return Done();
}

void Pin::remove(Settings &settings) const
{
    storePin(settings, *this, false);
}

const ResourceKind *Pin::kindAmong(const ResourceKinds &kinds) const
{
    const auto found =
        std::ranges::find_if(kinds, [this](const ResourceKind &kind) { return kind.isPreferred && kind.is(kindId); });
    return found == kinds.end() ? nullptr : &*found;
}

QString Pin::title(const ResourceKind &kind) const
{
    if (filter.isEmpty())
        return kind.title();
    return u"%1 · %2"_s.arg(kind.title(), filter == "is:unhealthy"_L1 ? Tr::tr("problems") : printable(filter));
}

} // namespace Podhatch
