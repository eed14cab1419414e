#include "core/config/kubeconfig.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/kubeconfigfile.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString absolute(const QString &path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

// Merges files as kubectl does, and resolves their contexts.
class Merger
{
public:
    Merger(KubeConfig &config, QStringList programFolders)
        : m_config(config)
        , m_programFolders(std::move(programFolders))
    {
    }

    void add(const KubeConfigFile &file)
    {
        m_fileWarnings += file.warnings;
        m_config.warnings += file.warnings;
        merge(m_clusters, file.clusters, Tr::tr("cluster"));
        merge(m_users, file.users, Tr::tr("user"));
        merge(m_contexts, file.contexts, Tr::tr("context"));
    }

    void appendContexts(bool fromAddedFile)
    {
        warnOfMissingPlugins();
        QSet<QString> usedClusters;
        QSet<QString> usedUsers;
        for (const auto &entry : std::as_const(m_contexts)) {
            Context context = resolve(entry);
            context.fromAddedFile = fromAddedFile;
            usedClusters.insert(entry.value.cluster);
            usedUsers.insert(entry.value.user);
            const QStringList own = warningsAboutUser(entry, context);
            m_config.warnings += own;
            const QStringList all = own + entry.warnings + m_users.value(entry.value.user).warnings
                                  + m_clusters.value(entry.value.cluster).warnings + m_fileWarnings.mid(0, 5);
            if (!all.isEmpty())
                m_config.warningsByContext.insert(context.id, all);
            m_config.contexts.append(context);
        }
        warnOfUnusedProblems(m_clusters, usedClusters);
        warnOfUnusedProblems(m_users, usedUsers);
    }

    bool hasContext(const QString &name) const { return m_contexts.contains(name); }

private:
    template<typename T>
    using Entries = QMap<QString, KubeConfigFile::Entry<T>>;

    template<typename T>
    void merge(Entries<T> &known, const QList<KubeConfigFile::Entry<T>> &entries, const QString &kind)
    {
        for (const auto &entry : entries) {
            if (const auto first = known.constFind(entry.name); first != known.cend()) {
                m_config.warnings.append(
                    Tr::tr("%1, line %2: the %3 \"%4\" is ignored, because %5 defines it first.")
                        .arg(entry.file, QString::number(entry.line), kind, printable(entry.name), first->file));
            } else {
                known.insert(entry.name, entry);
                m_config.warnings += entry.warnings;
            }
        }
    }

    // Those of the others show as the problems of their contexts.
    template<typename T>
    void warnOfUnusedProblems(const Entries<T> &entries, const QSet<QString> &used)
    {
        for (const auto &entry : entries) {
            if (entry.problem && !used.contains(entry.name))
                m_config.warnings.append(entry.problem->text());
        }
    }

    // One that is named by its path has been looked for already. Using the context gives a fuller error instead.
    void warnOfMissingPlugins()
    {
        for (const auto &user : std::as_const(m_users)) {
            const QString command = user.value.exec ? user.value.exec->command : QString();
            if (m_programFolders.isEmpty() || command.isEmpty() || command.contains(QDir::separator())
                || !QStandardPaths::findExecutable(command, m_programFolders).isEmpty())
                continue;
            m_config.warnings.append(
                Tr::tr("%1, line %2: users[%3].user.exec.command names \"%4\", which is not on the PATH.")
                    .arg(user.file, QString::number(user.line), printable(user.name), printable(command)));
        }
    }

    QStringList warningsAboutUser(const KubeConfigFile::Entry<KubeConfigFile::References> &entry,
                                  const Context &context) const
    {
        const UserConfig &user = context.user;
        const auto warning = [&](const QString &consequence) {
            return QStringList{Tr::tr("%1, line %2: contexts[%3].context.user names \"%4\", %5")
                                   .arg(entry.file, QString::number(entry.line), printable(entry.name),
                                        printable(user.name), consequence)};
        };
        if (!user.name.isEmpty() && !m_users.contains(user.name))
            return warning(Tr::tr("and there is no such user, so no credentials are sent."));
        const bool hasCredentials =
            user.token.isSet() || !user.username.isEmpty() || user.certificate.isSet() || user.exec || user.oidc;
        if (hasCredentials && context.cluster.server.scheme() == "http"_L1)
            return warning(Tr::tr("whose credentials are not sent, because the server does not start with https://."));
        return {};
    }

    Context resolve(const KubeConfigFile::Entry<KubeConfigFile::References> &entry) const
    {
        const auto cluster = m_clusters.value(entry.value.cluster);
        const auto user = m_users.value(entry.value.user); // An absent user means no credentials.

        Context context;
        context.id = {entry.file, entry.name, cluster.value.server.toString(QUrl::RemoveUserInfo)};
        context.clusterName = entry.value.cluster;
        context.defaultNamespace = entry.value.defaultNamespace.isEmpty() ? u"default"_s : entry.value.defaultNamespace;
        context.cluster = cluster.value;
        context.user = user.value;
        context.user.name = entry.value.user;
        if (entry.problem) {
            context.problem = entry.problem;
        } else if (!m_clusters.contains(entry.value.cluster)) {
            context.problem.emplace(
                Error::Kind::Invalid,
                Tr::tr("%1, line %2: contexts[%3].context.cluster names \"%4\", and there is no such cluster.")
                    .arg(entry.file, QString::number(entry.line), printable(entry.name),
                         printable(entry.value.cluster)));
        } else {
            context.problem = cluster.problem ? cluster.problem : user.problem;
        }
        return context;
    }

    KubeConfig &m_config;
    QStringList m_programFolders;
    QStringList m_fileWarnings;
    Entries<ClusterConfig> m_clusters;
    Entries<UserConfig> m_users;
    Entries<KubeConfigFile::References> m_contexts;
};

Result<KubeConfigFile> readAndLog(const QString &path)
{
    Result<KubeConfigFile> file = KubeConfigFile::read(path);
    if (file)
        qCInfo(Log::config) << "Read the kubeconfig" << path;
    else
        qCInfo(Log::config) << "Did not read the kubeconfig" << path
                            << "because:" << qUtf8Printable(Log::brief(file.error()));
    return file;
}

} // namespace

KubeConfigSources KubeConfigSources::find(const QString &explicitFile, const QProcessEnvironment &environment)
{
    KubeConfigSources sources;
    sources.serviceAccount = ServiceAccount::find(environment);
    sources.programFolders = environment.value(u"PATH"_s).split(QDir::listSeparator(), Qt::SkipEmptyParts);
    sources.mustExist = !explicitFile.isEmpty();

    const QString list = environment.value(u"KUBECONFIG"_s);
    QStringList paths = list.split(QDir::listSeparator(), Qt::SkipEmptyParts);
    if (sources.mustExist)
        paths = {explicitFile};
    else if (list.isEmpty())
        paths = {environment.value(u"HOME"_s, QDir::homePath()) + "/.kube/config"_L1};
    for (const QString &path : std::as_const(paths))
        sources.merged.append(absolute(path));
    sources.merged.removeDuplicates();
    return sources;
}

KubeConfig KubeConfig::load(const KubeConfigSources &sources)
{
    KubeConfig config;
    config.searched = sources.merged;
    Merger merger(config, sources.programFolders);
    QString currentOrigin;
    for (const QString &path : sources.merged) {
        const Result<KubeConfigFile> file = readAndLog(path);
        if (file) {
            merger.add(*file);
            // A broken file may name a current context of its own, and guessing could pick the wrong cluster.
            if (config.currentContext.isEmpty() && config.problems.isEmpty()) {
                config.currentContext = file->currentContext;
                currentOrigin = file->currentContextOrigin;
            }
        } else if (file.error().kind != Error::Kind::NotFound || sources.mustExist) {
            config.problems.append(file.error());
        }
    }
    merger.appendContexts(false);
    if (!config.currentContext.isEmpty() && !merger.hasContext(config.currentContext))
        config.warnings.append(Tr::tr("%1 names \"%2\", and there is no such context.")
                                   .arg(currentOrigin, printable(config.currentContext)));
    // A kubeconfig that is broken was meant to be used, and the pod's identity must not take its place.
    const bool holdsNothing = config.contexts.isEmpty() && config.currentContext.isEmpty() && config.problems.isEmpty();
    if (const auto own = holdsNothing && sources.serviceAccount ? sources.serviceAccount->context() : std::nullopt) {
        config.contexts.append(*own);
        config.currentContext = own->id.name;
        if (!config.warnings.isEmpty())
            config.warningsByContext.insert(own->id, config.warnings);
    }

    for (const QString &path : sources.added) {
        if (config.searched.contains(path))
            continue;
        config.searched.append(path);
        if (const Result<KubeConfigFile> file = readAndLog(path)) {
            Merger alone(config, sources.programFolders);
            alone.add(*file);
            alone.appendContexts(true);
        } else {
            config.problems.append(file.error());
        }
    }
    std::stable_sort(config.contexts.begin(), config.contexts.end(),
                     [](const Context &a, const Context &b) { return a.id.name < b.id.name; });
    return config;
}

const Context *KubeConfig::find(const ContextId &id) const
{
    const auto found =
        std::find_if(contexts.cbegin(), contexts.cend(), [&id](const Context &context) { return context.id == id; });
    return found == contexts.cend() ? nullptr : &*found;
}

Result<Context> KubeConfig::select(const QString &name) const
{
    const QString wanted = name.isEmpty() ? currentContext : name;
    QList<Context> matches;
    QStringList files;
    for (const Context &context : contexts) {
        if (context.id.name == wanted && (!name.isEmpty() || !context.fromAddedFile)) {
            matches.append(context);
            files.append(context.id.file);
        }
    }
    if (matches.size() == 1)
        return matches.first();
    if (matches.size() > 1) {
        return Error(Error::Kind::Invalid,
                     Tr::tr("The context name \"%1\" is ambiguous: it is in %2.")
                         .arg(printable(wanted), files.join(Tr::tr(" and "))),
                     Tr::tr("Choose the file with --kubeconfig."));
    }
    if (!problems.isEmpty())
        return problems.first();
    if (contexts.isEmpty()) {
        return Error(Error::Kind::NotFound,
                     Tr::tr("No kubeconfig with a context was found. Looked in: %1.").arg(searched.join(", "_L1)),
                     Tr::tr("Name one with --kubeconfig or KUBECONFIG."));
    }
    if (wanted.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("The kubeconfig has no current-context."),
                     Tr::tr("Choose one with --context."));
    return Error(Error::Kind::Invalid,
                 Tr::tr("There is no context \"%1\" in %2.").arg(printable(wanted), searched.join(", "_L1)));
}

} // namespace Podhatch
