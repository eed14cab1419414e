#pragma once

#include <QList>
#include <QStringList>

namespace Podhatch {

// One kind of object at one version, as discovery describes it.
struct ResourceKind
{
    // Kinds that every server has, for use without discovery.
    static ResourceKind pods();
    static ResourceKind namespaces();
    static ResourceKind events();
    static ResourceKind replicaSets();
    static ResourceKind jobs();
    static ResourceKind nodes();
    static ResourceKind claims();

    QString apiVersion() const;
    QStringList pathIn(const QString &namespaceName) const; // The segments of its list. No name means all namespaces.
    QString id() const;                                     // "deployments.apps". This form is stored.
    QString groupKind() const;                              // "Deployment.apps"
    QString title() const;                                  // "Deployments", printable.
    QString word() const;                                   // "deployment", printable.
    QString counted(qsizetype count) const;                 // "3 deployments", printable.
    bool is(QStringView wantedId) const { return id() == wantedId; }
    bool isPods() const { return is(u"pods"); }
    bool allows(QStringView verb) const { return verbs.isEmpty() || verbs.contains(verb); }
    bool operator==(const ResourceKind &other) const { return id() == other.id() && version == other.version; }

    QString group;
    QString version;
    QString resource;
    QString kind;
    bool isNamespaced = true;
    bool isScalable = false;
    bool isPreferred = true;     // The version to use when none is named.
    QStringList otherNames;      // The singular and the short ones.
    QStringList verbs;           // Empty if not known.
    QStringList categories = {}; // Such as "all".
};

// In the server's order, so that the first match of a name is the one that kubectl takes.
class ResourceKinds : public QList<ResourceKind>
{
public:
    // By plural, singular, short name or kind, with ".GROUP" or ".VERSION.GROUP" if need be. The start of a group
    // will do.
    const ResourceKind *named(const QString &name) const;
    QList<ResourceKind> inCategory(const QString &category) const;
    const ResourceKind *of(const QString &apiVersion, const QString &kind) const;
};

} // namespace Podhatch
