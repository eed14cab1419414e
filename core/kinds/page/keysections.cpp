#include "core/kinds/page/keysections.h"

#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/datakeys.h"

#include <QDateTime>
#include <QLocale>
#include <QSslCertificate>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostLinesOfValue = 40;
constexpr qsizetype mostCertificates = 5;
constexpr qint64 expiresSoon = qint64(14) * 24 * 60 * 60;

void addValue(PageSection &section, const DataKey &key, const QString &text)
{
    QStringList lines = text.split(u'\n');
    if (lines.size() > 1 && lines.last().isEmpty())
        lines.removeLast();
    for (QString line : lines.mid(0, mostLinesOfValue))
        section.facts.append(
            {.value = {PageSpan::plain(line.replace(u'\t', "    "_L1))}, .isVerbatim = true, .id = key.name});
    if (lines.size() > mostLinesOfValue)
        section.addPhrase(
            {}, {PageSpan::quiet(Tr::tr("Lines that are not shown: %L1.").arg(lines.size() - mostLinesOfValue))});
}

PageSection keyCard(const PageDraft &page, const DataKey &key, bool isSecret)
{
    PageSection card{.title = key.name, .aside = QLocale().formattedDataSize(key.value.size(), 1), .isCard = true};
    const std::optional<QString> text = key.text();
    const QString fold = "key/"_L1 + key.name;
    const bool isAlwaysShown = !isSecret && text && text->size() <= 200 && text->count(u'\n') <= 3;
    const bool isOpen = page.isOpen(fold);

    Phrase links;
    if (text && !isAlwaysShown) {
        const QString show = isSecret ? Tr::tr("Reveal") : Tr::tr("Show");
        links << PageSpan::linked(isOpen ? Tr::tr("Hide") : show, {PageLink::Action::Toggle, fold});
    }
    links << PageSpan::linked(text ? Tr::tr("Copy") : Tr::tr("Copy as Base64"), {PageLink::Action::CopyKey, key.name});
    if (!page.object[u"immutable"].toBool() && key.fitsAnEditor())
        links << PageSpan::linked(Tr::tr("Edit"), {PageLink::Action::EditKey, key.name});

    // A value that comes and goes is below its links, so that they stay where they are.
    if (isAlwaysShown && !text->isEmpty())
        addValue(card, key, *text);
    card.facts.append({.value = joined(links), .id = u"links"_s});
    if (text && !isAlwaysShown && isOpen)
        addValue(card, key, *text);
    return card;
}

QString commonNameOr(const QStringList &names, const QStringList &organisations)
{
    return (names.isEmpty() ? organisations : names).join(", "_L1);
}

// Of a chain, the first is the one that a server presents as its own.
bool addCertificate(PageDraft &page, const DataKey &key)
{
    const QByteArray start = key.value.left(20'000);
    if (!start.contains("-----BEGIN CERTIFICATE-----"))
        return false;
    const QSslCertificate certificate(start);
    PageSection card{.title = Tr::tr("Certificate in %1").arg(key.name), .isCard = true};
    if (certificate.isNull()) {
        card.add({}, Tr::tr("It cannot be read as a certificate."), Health::Waiting);
        page.add(card);
        return true;
    }
    QStringList names = certificate.subjectAlternativeNames().values();
    names.sort();
    card.add(Tr::tr("Subject"), commonNameOr(certificate.subjectInfo(QSslCertificate::CommonName),
                                             certificate.subjectInfo(QSslCertificate::Organization)));
    card.add(Tr::tr("Names"), names.join(", "_L1));
    card.add(Tr::tr("Issuer"), commonNameOr(certificate.issuerInfo(QSslCertificate::CommonName),
                                            certificate.issuerInfo(QSslCertificate::Organization)));
    card.add(Tr::tr("Expiry"), certificate.expiryDate().toUTC().toString(u"yyyy-MM-dd HH:mm 'UTC'"_s));

    const QDateTime now = QDateTime::currentDateTimeUtc();
    const qint64 left = now.secsTo(certificate.expiryDate());
    const bool isEarly = now < certificate.effectiveDate();
    card.health = left < expiresSoon ? Health::Waiting : Health::Good;
    card.aside = Tr::tr("expires in %1").arg(formatAge(left));
    if (left < 0 || isEarly) {
        card.health = Health::Bad;
        card.aside = isEarly ? Tr::tr("not valid yet") : Tr::tr("expired %1 ago").arg(formatAge(-left));
    }
    // A bundle of authorities may well hold an old one.
    if (card.health != Health::Good && key.name == "tls.crt"_L1)
        page.complain(card.health, Tr::tr("Its certificate needs renewing"),
                      Tr::tr("The certificate in %1: %2.").arg(key.name, card.aside));
    page.add(card);
    return true;
}

} // namespace

void addKeys(PageDraft &page, bool areSecret)
{
    const QList<DataKey> keys = DataKey::allOf(page.object);
    if (page.object[u"immutable"].toBool())
        page.summary.add(Tr::tr("Immutable"), Tr::tr("Its keys cannot be changed."));
    page.summary.add(Tr::tr("Keys"), keys.isEmpty() ? Tr::tr("None") : QString::number(keys.size()));
    qsizetype certificates = 0;
    for (const DataKey &key : keys) {
        if (certificates < mostCertificates && addCertificate(page, key))
            ++certificates;
    }
    for (const DataKey &key : keys.mid(0, ObjectReport::mostFacts))
        page.add(keyCard(page, key, areSecret));
    if (keys.size() > ObjectReport::mostFacts)
        page.add({.whenEmpty = Tr::tr("There is more in the YAML.")});
}

} // namespace Podhatch
