#include "core/route/bypasslist.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

BypassList::BypassList(const QString &text)
{
    for (const QString &part : text.split(u',')) {
        const QString entry = part.trimmed().toLower();
        if (entry.isEmpty())
            continue;
        if (const std::optional<Rule> rule = parse(entry)) {
            m_rules.append(*rule);
        } else {
            m_warnings.append(Tr::tr("The bypass entry \"%1\" matches nothing. Use a host name, .domain, an IP address "
                                     "or a range such as 10.0.0.0/8, and put commas between entries.")
                                  .arg(printable(redacted(entry))));
        }
    }
}

QHostAddress BypassList::literalAddress(const QString &host)
{
    const QHostAddress address(host);
    if (address.protocol() == QAbstractSocket::IPv4Protocol && address.toString() != host)
        return {};
    bool isIPv4 = false;
    const quint32 mapped = address.toIPv4Address(&isIPv4);
    return isIPv4 && mapped != 0 ? QHostAddress(mapped) : address;
}

std::optional<BypassList::Rule> BypassList::parse(const QString &entry)
{
    Rule rule;
    rule.entry = entry;
    if (entry == "*"_L1)
        return rule;

    if (entry.contains(u'/')) {
        std::tie(rule.network, rule.prefixLength) = QHostAddress::parseSubnet(entry);
        const bool isCidr = !rule.network.isNull() && !literalAddress(entry.section(u'/', 0, 0)).isNull()
                         && !entry.section(u'/', 1).contains(u'.');
        return isCidr ? std::optional(rule) : std::nullopt;
    }

    QString host = entry;
    if (entry.count(u':') == 1 || entry.contains("]:"_L1)) {
        host = entry.section(u':', 0, -2).remove(u'[').remove(u']');
        const QString port = entry.section(u':', -1);
        rule.port = port.toUShort();
        if (rule.port == 0 && !port.isEmpty())
            return {};
    }
    rule.network = literalAddress(host);
    if (!rule.network.isNull()) {
        rule.prefixLength = rule.network.protocol() == QAbstractSocket::IPv4Protocol ? 32 : 128;
        return rule;
    }

    if (host.startsWith("*."_L1))
        host.remove(0, 1);
    rule.includesDomainItself = !host.startsWith(u'.');
    const QString domain = rule.includesDomainItself ? host : host.sliced(1);
    if (!isValidHost(domain))
        return {};
    const QByteArray ascii = QUrl::toAce(domain);
    rule.suffix = u'.' + (ascii.isEmpty() ? domain : QString::fromLatin1(ascii));
    return rule;
}

QString BypassList::match(const Endpoint &target) const
{
    const QString host = target.host.toLower();
    const QHostAddress address = literalAddress(host);
    const auto matches = [&](const Rule &rule) {
        if (rule.entry == "*"_L1)
            return true;
        if (rule.port != 0 && rule.port != target.port)
            return false;
        if (!rule.network.isNull())
            return address.isInSubnet(rule.network, rule.prefixLength);
        return address.isNull()
            && (host.endsWith(rule.suffix) || (rule.includesDomainItself && host == rule.suffix.sliced(1)));
    };
    const auto found = std::find_if(m_rules.cbegin(), m_rules.cend(), matches);
    return found == m_rules.cend() ? QString() : found->entry;
}

} // namespace Podhatch
