#pragma once

#include "core/kinds/objectreport.h"
#include "core/kinds/page/related.h"

namespace Podhatch {

// A page while its kind writes it. Text goes in as the cluster sent it, and finished() makes it safe.
class PageDraft
{
public:
    PageDraft(const QJsonObject &json, Related &around);

    // Null if the answer is not here, or is an error. The section then says so.
    const Found *find(const Lookup &lookup, PageSection &section);
    Lookup nearby(QStringView wellKnown, const QString &objectName = {}) const; // In the page's namespace.
    bool isOpen(const QString &fold) const { return related.opened.contains(fold); }

    // The object's name as a link, or as plain text if the server has no such kind.
    PageSpan linkTo(const Lookup &other) const;
    PageSpan linkTo(QStringView wellKnown, const QString &objectName) const;
    PageSpan linkTo(const ResourceKind &kind, const QJsonObject &other) const;
    // "deployment/web", for a reference with a kind, a name, and perhaps an apiVersion and a namespace.
    PageSpan linkToReference(const QJsonValue &reference) const;

    // Keeps the first facts of a long list, until the user asks for the others.
    void shorten(PageSection &section, qsizetype most) const;
    void add(const PageSection &section) { report.sections.append(section); }
    void complain(Health health, const QString &headline, const QString &trouble);
    void suggest(const QString &text, const PageLink &link); // A next step.
    ObjectReport finished() const;

    const QJsonObject object;
    const QJsonValue spec;
    const QJsonValue status;
    const QString name;
    const QString namespaceName;
    const QString uid;
    Related &related;

    ObjectReport report;
    PageSection summary;
    QList<QJsonObject> troubledParts; // Their events are shown beside the object's own.
};

QString nameOf(const QJsonObject &object);
QString groupOf(const QString &apiVersion);
bool isOwnedBy(const QJsonObject &object, const QString &uid);
QString scalarText(const QJsonValue &value);
QString listText(const QJsonValue &array); // "a, b"
QString agoText(const QJsonValue &time);   // "5m ago", or empty.

} // namespace Podhatch
