#include "core/hops/certificatename.h"

#include <QHostAddress>

namespace Podhatch {

bool isIssuedFor(const QSslCertificate &certificate, const QString &name)
{
    const QMultiMap<QSsl::AlternativeNameEntryType, QString> names = certificate.subjectAlternativeNames();
    const bool hasBrackets = name.startsWith(u'[') && name.endsWith(u']');
    if (const QHostAddress address(hasBrackets ? name.mid(1, name.size() - 2) : name); !address.isNull()) {
        return std::ranges::any_of(names.values(QSsl::IpAddressEntry), [&address](const QString &listed) {
            return address.isEqual(QHostAddress(listed), QHostAddress::ConvertV4MappedToIPv4);
        });
    }

    const QString host = name.endsWith(u'.') ? name.chopped(1) : name;
    const qsizetype firstDot = host.indexOf(u'.');
    const QStringList listed = names.values(QSsl::DnsEntry);
    return (!host.isEmpty() && listed.contains(host, Qt::CaseInsensitive))
        || (firstDot > 0 && listed.contains(u'*' + host.sliced(firstDot), Qt::CaseInsensitive));
}

} // namespace Podhatch
