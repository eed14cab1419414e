#include "core/config/kubeconfigfile.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/config/fieldreader.h"

#include <QDir>
#include <QHash>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QUrl readServer(const FieldReader &cluster)
{
    const QString text = cluster.requiredText(u"server").trimmed();
    const bool hasScheme = text.contains("://"_L1);
    QUrl url(hasScheme ? text : "http://"_L1 + text);
    QString path = url.path(QUrl::FullyEncoded);
    while (path.endsWith(u'/'))
        path.chop(1);

    if (!url.isValid() || url.host().isEmpty())
        cluster.fail(u"server", Tr::tr("is not a valid URL"));
    else if (url.scheme() != "https"_L1 && url.scheme() != "http"_L1)
        cluster.fail(u"server", Tr::tr("must start with https:// or http://"));
    else if (!hasScheme && !path.isEmpty())
        cluster.fail(u"server", Tr::tr("has a path, so it must start with https:// or http://"));
    url.setPath(path, QUrl::TolerantMode);
    return url.adjusted(QUrl::RemoveQuery | QUrl::RemoveFragment);
}

ClusterConfig readCluster(const FieldReader &fields, const QString &)
{
    fields.expectOnly({u"server"_s, u"certificate-authority"_s, u"certificate-authority-data"_s,
                       u"insecure-skip-tls-verify"_s, u"tls-server-name"_s, u"disable-compression"_s, u"proxy-url"_s,
                       u"extensions"_s});
    ClusterConfig cluster;
    cluster.server = readServer(fields);
    cluster.authority = fields.material(u"certificate-authority");
    cluster.insecure = fields.flag(u"insecure-skip-tls-verify");
    cluster.tlsServerName = fields.text(u"tls-server-name");
    cluster.disableCompression = fields.flag(u"disable-compression");
    cluster.proxyUrl = fields.text(u"proxy-url");
    if (!cluster.proxyUrl.isEmpty())
        cluster.proxyUrlOrigin = fields.origin(u"proxy-url");
    for (const YamlNode &extension : fields.node()[u"extensions"].items()) {
        if (extension[u"name"].text() == "client.authentication.k8s.io/exec"_L1)
            cluster.execExtension = extension[u"extension"].toJson();
    }

    const QString proxyScheme = cluster.proxyUrl.section("://"_L1, 0, 0).toLower();
    if (!cluster.proxyUrl.isEmpty()
        && !QStringList{u"http"_s, u"https"_s, u"socks5"_s, u"socks5h"_s}.contains(proxyScheme))
        fields.fail(u"proxy-url", Tr::tr("must start with http://, https:// or socks5://"));
    if (cluster.insecure && cluster.authority.isSet() && cluster.server.scheme() == "https"_L1)
        fields.fail(u"insecure-skip-tls-verify", Tr::tr("cannot be set together with a certificate-authority"));
    if (cluster.server.scheme() == "http"_L1 && (cluster.authority.isSet() || !cluster.tlsServerName.isEmpty()))
        fields.warn(u"server", Tr::tr("does not start with https://, so its certificate settings are ignored"));
    return cluster;
}

ExecConfig readExec(const FieldReader &fields)
{
    fields.expectOnly({u"command"_s, u"args"_s, u"env"_s, u"apiVersion"_s, u"installHint"_s, u"provideClusterInfo"_s,
                       u"interactiveMode"_s});
    ExecConfig exec;
    exec.command = fields.requiredText(u"command");
    if (exec.command.contains(QDir::separator()))
        exec.command = fields.path(u"command");
    exec.arguments = fields.texts(u"args");
    for (const FieldReader &variable : fields.maps(u"env")) {
        variable.expectOnly({u"name"_s, u"value"_s});
        exec.environment.append({variable.requiredText(u"name"), variable.text(u"value")});
    }
    exec.installHint = fields.text(u"installHint");
    exec.provideClusterInfo = fields.flag(u"provideClusterInfo");

    exec.apiVersion = fields.requiredText(u"apiVersion");
    const bool isV1 = exec.apiVersion == "client.authentication.k8s.io/v1"_L1;
    if (!isV1 && exec.apiVersion != "client.authentication.k8s.io/v1beta1"_L1)
        fields.fail(u"apiVersion",
                    Tr::tr("must be client.authentication.k8s.io/v1 or client.authentication.k8s.io/v1beta1"));

    const QString mode = isV1 ? fields.requiredText(u"interactiveMode") : fields.text(u"interactiveMode");
    if (mode == "Never"_L1)
        exec.interactive = ExecConfig::Interactive::Never;
    else if (mode == "Always"_L1)
        exec.interactive = ExecConfig::Interactive::Always;
    else if (!mode.isEmpty() && mode != "IfAvailable"_L1)
        fields.fail(u"interactiveMode", Tr::tr("must be Never, IfAvailable or Always"));
    return exec;
}

OidcConfig readAuthProvider(const FieldReader &provider, const QString &userName)
{
    if (provider.requiredText(u"name") != "oidc"_L1)
        provider.fail(u"name", Tr::tr("must be oidc; kubectl has replaced the other providers with exec plugins"));
    provider.expectOnly({u"name"_s, u"config"_s});
    const FieldReader fields = provider.map(u"config");
    fields.expectOnly({u"idp-issuer-url"_s, u"client-id"_s, u"client-secret"_s, u"id-token"_s, u"refresh-token"_s,
                       u"idp-certificate-authority"_s, u"idp-certificate-authority-data"_s, u"extra-scopes"_s});
    return {provider.file(),
            userName,
            QUrl(fields.requiredText(u"idp-issuer-url")),
            fields.requiredText(u"client-id"),
            fields.text(u"client-secret"),
            fields.material(u"idp-certificate-authority")};
}

Impersonation readImpersonation(const FieldReader &fields)
{
    Impersonation as{fields.text(u"as"), fields.text(u"as-uid"), fields.texts(u"as-groups"), {}};
    const FieldReader extra = fields.map(u"as-user-extra");
    const QList<YamlNode> keys = extra.node().keys();
    if (keys.size() > 1000)
        fields.fail(u"as-user-extra", Tr::tr("has more than the limit of 1000 keys"));
    for (const YamlNode &key : keys.mid(0, 1000))
        as.extra.insert(key.text(), extra.texts(key.text()));
    if (as.user.isEmpty() && as != Impersonation())
        fields.fail(u"as", Tr::tr("is missing, and as-uid, as-groups and as-user-extra need it"));
    return as;
}

// The order is that of credentialSourceFor().
void warnOfUnusedCredentials(const FieldReader &fields, const UserConfig &user)
{
    const bool hasHeader = user.token.isSet() || !user.username.isEmpty();
    if (user.exec && (hasHeader || user.certificate.isSet()))
        fields.warn(u"exec",
                    Tr::tr("is not run, because the user also has a token, a password or a client certificate"));
    if (user.oidc && hasHeader)
        fields.warn(u"auth-provider", Tr::tr("is ignored, because the user also has a token or a password"));
    if (user.key.isSet() && !user.certificate.isSet())
        fields.warn(user.key.file.isEmpty() ? u"client-key-data" : u"client-key",
                    Tr::tr("is ignored without a client certificate"));
    if (!user.password.isEmpty() && user.username.isEmpty())
        fields.warn(u"password", Tr::tr("is ignored without a username"));
}

UserConfig readUser(const FieldReader &fields, const QString &name)
{
    fields.expectOnly({u"token"_s, u"tokenFile"_s, u"username"_s, u"password"_s, u"client-certificate"_s,
                       u"client-certificate-data"_s, u"client-key"_s, u"client-key-data"_s, u"as"_s, u"as-uid"_s,
                       u"as-groups"_s, u"as-user-extra"_s, u"exec"_s, u"auth-provider"_s, u"extensions"_s});
    UserConfig user;
    user.name = name;
    user.token = {fields.text(u"token").trimmed().toUtf8(), fields.path(u"tokenFile"),
                  fields.origin(fields.has(u"tokenFile") ? u"tokenFile" : u"token")};
    user.username = fields.text(u"username");
    user.password = fields.text(u"password");
    user.certificate = fields.material(u"client-certificate");
    user.key = fields.material(u"client-key");
    user.impersonation = readImpersonation(fields);
    if (fields.has(u"exec"))
        user.exec = readExec(fields.map(u"exec"));
    if (fields.has(u"auth-provider"))
        user.oidc = readAuthProvider(fields.map(u"auth-provider"), name);

    if (user.certificate.isSet() && !user.key.isSet())
        fields.fail(u"client-key", Tr::tr("is missing, and the client certificate needs it"));
    if (user.token.isSet() && !(user.username + user.password).isEmpty())
        fields.fail(u"token", Tr::tr("cannot be set together with a username or password"));
    if (user.exec && user.oidc)
        fields.fail(u"exec", Tr::tr("cannot be set together with auth-provider"));
    warnOfUnusedCredentials(fields, user);
    return user;
}

KubeConfigFile::References readReferences(const FieldReader &fields, const QString &)
{
    fields.expectOnly({u"cluster"_s, u"user"_s, u"namespace"_s, u"extensions"_s});
    return {fields.requiredText(u"cluster"), fields.text(u"user"), fields.text(u"namespace")};
}

template<typename T>
QList<KubeConfigFile::Entry<T>> readEntries(const FieldReader &root, const QString &kind,
                                            T (*readValue)(const FieldReader &, const QString &))
{
    QList<KubeConfigFile::Entry<T>> entries;
    QHash<QString, qsizetype> indexByName;
    for (const YamlNode &item : root.list(kind + u's')) {
        if (item.isNull())
            continue;
        KubeConfigFile::Entry<T> entry;
        entry.name = item[u"name"].text();
        entry.file = root.file();
        entry.line = item.line();
        const FieldReader fields(item, root.file(), u"%1s[%2]"_s.arg(kind, entry.name), entry.problem, entry.warnings);
        fields.expectOnly({u"name"_s, kind});
        entry.value = readValue(fields.map(kind), entry.name);

        if (const auto first = indexByName.constFind(entry.name); first != indexByName.cend()) {
            const QString reason = Tr::tr("is also the name of the %1 on line %2.").arg(kind).arg(entries[*first].line);
            entries[*first].problem.emplace(Error::Kind::Invalid, fields.origin(u"name") + u' ' + reason);
            continue;
        }
        indexByName.insert(entry.name, entries.size());
        entries.append(std::move(entry));
    }
    return entries;
}

// As after "cat one two", where kubectl too reads only the first.
bool hasFurtherDocuments(const QByteArray &utf8)
{
    if (!utf8.contains("\n---") && !utf8.contains("\n..."))
        return false;
    const Result<QList<YamlNode>> documents = YamlNode::parseAll(utf8);
    return !documents || !std::ranges::all_of(documents->mid(1), &YamlNode::isNull);
}

} // namespace

Result<KubeConfigFile> KubeConfigFile::read(const QString &path)
{
    const Result<TextFile> text = TextFile::read(path);
    if (!text)
        return text.error();
    const Result<YamlNode> document = YamlNode::parse(text->utf8());
    if (!document)
        return Error(Error::Kind::Invalid,
                     Tr::tr("The kubeconfig %1, %2").arg(path, sentence(document.error().message)));

    std::optional<Error> problem;
    QStringList warnings;
    const FieldReader root(*document, path, {}, problem, warnings);
    root.expectOnly({u"apiVersion"_s, u"kind"_s, u"clusters"_s, u"users"_s, u"contexts"_s, u"current-context"_s,
                     u"preferences"_s, u"extensions"_s});
    if (hasFurtherDocuments(text->utf8()))
        warnings.append(Tr::tr("%1 holds several YAML documents, and all but the first are ignored.").arg(path));
    if (const QString kind = root.text(u"kind"); !kind.isEmpty() && kind != "Config"_L1)
        root.fail(u"kind", Tr::tr("is not Config, so this is not a kubeconfig"));
    KubeConfigFile file{readEntries(root, u"cluster"_s, readCluster),
                        readEntries(root, u"user"_s, readUser),
                        readEntries(root, u"context"_s, readReferences),
                        root.text(u"current-context"),
                        root.origin(u"current-context"),
                        warnings};
    if (problem)
        return *problem;
    return file;
}

} // namespace Podhatch
