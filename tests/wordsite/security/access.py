"""Who may see (GET) and do (POST) what, for every URL. A new URL needs its name here."""

from tests.wordsite.security.world import VIEWERS

ALL = set(VIEWERS)
SIGNED_IN = ALL - {"visitor"}
PLAYERS, ALICE, BOB = {"alice", "bob"}, {"alice"}, {"bob"}
STAFF, SUPERUSER = {"editor", "superuser"}, {"superuser"}
NOBODY = set()

# GET, POST, and the names of the URLs; one that has no name goes by its route.
URLS = [
    (ALL, NOBODY, """
        home privacy health live service_worker manifest offline players:signup_link words:check
        words:define words:two_letter finder:letters finder:board finder:guide finder:strategy
        puzzles:today puzzles:rules games:rules games:fair_bag games:checker games:shared_replay
        players:photo
        games:time games:shared_download games:shared_bag games:watch_by_link"""),
    (ALL, NOBODY, "preview_picture replay_picture games:shared_card shared_card_picture"),
    (PLAYERS, NOBODY, "card_picture"),
    (NOBODY, PLAYERS, "games:share_card games:renew_watch_link"),
    (ALL, ALL, "puzzles:puzzle puzzles:example players:unsubscribe"),
    (ALL, SIGNED_IN, "games:join players:friend_link players:group_link"),
    (SIGNED_IN, NOBODY, """
        personal_data download_data leaderboard wordfeud_leaderboard profile players:friends
        account puzzles:statistics games:list games:next"""),
    (SIGNED_IN, SIGNED_IN, """
        players:preferences players:notices players:relation players:new_group players:name
        players:vacation players:face
        words:suggest words:report games:new games:computer games:lobby"""),
    (SIGNED_IN, ALICE, "delete_account"),  # The form has her name.
    (NOBODY, SIGNED_IN, "players:add_device players:remove_device players:renew_link"),
    (NOBODY, SIGNED_IN, "players:offer_push"),
    (NOBODY, SIGNED_IN, "games:accept_challenge report_profile"),  # Carol's
    # Alice owns the group, sent the invitation and is to move.
    (PLAYERS, NOBODY, """
        games:game games:changes games:chat games:bag games:replay games:download games:review
        games:review_progress games:try_again games:watch"""),
    (PLAYERS, PLAYERS, "games:rematch"),
    (PLAYERS, ALICE, "group"),
    (NOBODY, PLAYERS, """
        games:resign games:chat_send games:chat_read games:chat_mute games:report games:share
        games:note games:draft games:try_draft games:try_judge"""),
    (NOBODY, ALICE, "games:play games:swap games:pass games:withdraw games:withdraw_challenge"),
    (NOBODY, BOB, "games:give_a_day games:accept games:decline"),
    # Alice organises a club's league, and Bob is a member.
    (ALL, NOBODY, "competitions:list"),
    # A visitor gets a poster that says nothing of it.
    (PLAYERS | {"visitor"}, PLAYERS, "competitions:competition"),
    (PLAYERS | {"visitor"}, NOBODY, """
        competitions:seasons competitions:season competitions:division competitions:results"""),
    (PLAYERS, NOBODY, """
        competitions:projector competitions:season_table competitions:season_results
        competitions:game competitions:division_table competitions:division_results"""),
    (ALICE, ALICE, "competitions:organise competitions:correct competitions:new_tournament"),
    (SUPERUSER, SUPERUSER, "competitions:new_league"),  # the site's own
    # The API's own endpoints are in tests/api/access.py.
    (ALL, NOBODY, "api_reference"),
    (SIGNED_IN, NOBODY, "players:tokens"),
    (SIGNED_IN, SIGNED_IN, "players:new_token"),
    (NOBODY, ALICE, "players:revoke_token"),
    (SIGNED_IN, SIGNED_IN - PLAYERS, "bot_account"),  # The others have played nothing.
    (SIGNED_IN, NOBODY, "bot_ladder"),
    # Training: the day's position, and a mistake of Alice's.
    (ALL, NOBODY, "training:home training:own_daily training:daily"),
    (ALL, ALL, "training:position"),
    (NOBODY, ALL, "training:position_draft"),
    (NOBODY, SIGNED_IN, "training:next_rated"),
    (SIGNED_IN, NOBODY, "training:mistakes training:next_mistake training:insights"),
    (ALICE, ALICE, "training:mistake"),
    (NOBODY, ALICE, "training:mistake_draft"),
    # allauth
    (ALL, ALL, """
        account_login account_logout account_signup account_reset_password account_confirm_email
        account_reset_password_from_key"""),
    (ALL, NOBODY, """
        account_inactive account_email_verification_sent account_reset_password_done
        account_reset_password_from_key_done socialaccount_login_cancelled
        accounts/social/login/cancelled/ accounts/social/login/error/ accounts/social/signup/
        accounts/social/connections/"""),
    (SIGNED_IN, SIGNED_IN, """
        account_email account_change_password account_set_password account_reauthenticate
        mfa_reauthenticate mfa_activate_totp mfa_generate_recovery_codes mfa_add_webauthn
        socialaccount_connections account_request_reauthentication_code"""),
    (SIGNED_IN, NOBODY, "mfa_index mfa_list_webauthn"),
    # Steps of a sign-in that nobody has begun, which only lead elsewhere.
    (SIGNED_IN, NOBODY, """
        account_confirm_login_code account_confirm_reauthentication_code mfa_authenticate
        mfa_login_webauthn mfa_reauthenticate_webauthn"""),
    (NOBODY, NOBODY, "socialaccount_signup socialaccount_login_error"),
    # Only Carol has a second factor.
    (NOBODY, NOBODY, """
        mfa_deactivate_totp mfa_view_recovery_codes mfa_download_recovery_codes
        mfa_remove_webauthn mfa_edit_webauthn"""),
    # The admin
    (STAFF, NOBODY, """
        admin:index admin:login admin:jsi18n admin:app_list admin:password_change_done admin:health
        admin:puzzles_puzzle_changelist admin:puzzles_puzzle_history"""),
    (STAFF, STAFF, """
        admin:password_change admin:puzzles_puzzle_import admin:puzzles_puzzle_export
        admin:puzzles_puzzle_add admin:puzzles_puzzle_change admin:puzzles_puzzle_uncover_one
        admin:puzzles_puzzle_move admin:puzzles_puzzle_replace admin:puzzles_puzzle_withdraw
        admin:puzzles_puzzle_delete admin:puzzles_puzzle_trial admin:puzzles_puzzle_trial_start"""),
    (NOBODY, STAFF, "admin:logout admin:puzzles_puzzle_fill admin:puzzles_puzzle_uncover"),
    (SUPERUSER, SUPERUSER, "admin:auth_user_password_change"),
    (SUPERUSER, NOBODY, "admin:autocomplete"),
    (NOBODY, NOBODY, "admin/(?P<url>.*)$"),
]  # fmt: skip

# The admin's stock pages: who may view, add, change and delete.
MODELS = {
    "competitions_competition": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "games_game": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "games_report": (SUPERUSER, NOBODY, SUPERUSER, NOBODY),
    "puzzles_poolanswer": (STAFF, STAFF, STAFF, NOBODY),
    "words_dictionary": (STAFF, NOBODY, SUPERUSER, NOBODY),
    "words_edition": (STAFF, NOBODY, NOBODY, NOBODY),
    "words_proposal": (STAFF, NOBODY, STAFF, NOBODY),
    "words_blockedword": (STAFF,) * 4,
    "players_player": (SUPERUSER, SUPERUSER, SUPERUSER, NOBODY),
    "players_friendgroup": (SUPERUSER, NOBODY, SUPERUSER, NOBODY),
    "players_outage": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "players_signuplink": (SUPERUSER,) * 4,
    "auth_group": (SUPERUSER,) * 4,
    "account_emailaddress": (SUPERUSER, NOBODY, NOBODY, NOBODY),
    "mfa_authenticator": (SUPERUSER, NOBODY, NOBODY, SUPERUSER),
    "socialaccount_socialaccount": (SUPERUSER, NOBODY, NOBODY, SUPERUSER),
}


def access_table():
    """Each URL's name, with those who may GET it and those who may POST to it."""
    table = {name: (get, post) for get, post, names in URLS for name in names.split()}
    for model, (view, add, change, delete) in MODELS.items():
        table |= {
            f"admin:{model}_changelist": (view, change),
            f"admin:{model}_add": (add, add),
            f"admin:{model}_change": (view, change),
            f"admin:{model}_delete": (delete, delete),
            f"admin:{model}_history": (view, NOBODY),
            f"admin/{model.replace('_', '/')}/<path:object_id>/": (STAFF, NOBODY),  # a redirect
        }
    return table
